"""Seeded damage to files. LOCATIVE_FUZZ_RUNS=20000 makes the tests that use it run longer."""

import copy
import json
import os
import re

from tests.support.samples import as_bytes

RUNS = int(os.environ.get("LOCATIVE_FUZZ_RUNS", "80"))
ODD_VALUES = [
    *(None, True, 0, -1, 0.5, 1e308, -1e9, 10**30, float("nan"), float("inf")),
    *("", " ", ".", "/", "\0", "\ud800", "../a.jpg", "a.jpg", "1,234", "NONE", "on|in", "x" * 5000),
    *([], {}, [[]], [None], [1, 2, 3, 4], [[1, 2], [3]], {"a": 1}, [{}], ["on", 1]),
]
ODD_TEXT = ["", "-1", "nan", "1e999", "1e9", "0", '"', ",", "\n", "\0", "<", "&#0;", "[", "*a", "٣"]


def damaged(content, chance):
    if isinstance(content, dict | list) and chance.random() < 0.85:
        return json.dumps(with_odd_value(content, chance))
    data = as_bytes(content)
    if isinstance(content, str) and chance.random() < 0.7:
        word = chance.choice(list(re.finditer(rb"[\w.]+", data)))
        return data[: word.start()] + chance.choice(ODD_TEXT).encode() + data[word.end() :]
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        length = chance.choice([1, 1, 1, 1, 0, 8, len(data)])
        data[at : at + length] = chance.randbytes(chance.choice([1, 1, 1, 0, 4]))
    return bytes(data)


def with_odd_value(document, chance):
    document = json.loads(json.dumps(document))
    for _ in range(chance.randint(1, 2)):
        places, waiting = [], [document]
        for node in waiting:
            for key in node if isinstance(node, dict) else range(len(node)):
                places.append((node, key))
                waiting += [node[key]] if isinstance(node[key], dict | list) else []
        node, key = chance.choice(places)
        node[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return document
