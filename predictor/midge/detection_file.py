"""Reads Midge's detection files, as YAML or in the looser notation of the paper's Figure 1."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from predictor.errors import InputError
from predictor.formats import limits, values
from predictor.formats.files import local_file
from predictor.midge.evidence import Detection, Picture
from predictor.midge.safe_yaml import load_yaml
from predictor.scene import Box
from predictor.vocabulary import MAX_PREPOSITION_LENGTH, normalise

MAX_BYTES = 50 * limits.MB  # about 75,000 detections with 20 attributes each
MAX_VALUES = 3_000_000
_OBJECT, _ACTION = "1", "2"
_KEYS = "id|type|label|score|post_id|bbox|attrs|preps"
_LOOKS_LIKE = re.compile(rb"""^\s*(?:---\s*)?[-\[]\s*\{?\s*["']?(?:%b)\b""" % _KEYS.encode(), re.M)
_JSON_WITHOUT_BOXES = re.compile(rb'\s*\[\s*\{[^{\[]*"label"\s*:\s*"')
# JSON writes an emoji as two escapes, which YAML refuses.
_SURROGATES = re.compile(r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
_ONE_LINE = re.compile(rf"\s*-\s+((?:{_KEYS})\s*:(?!\s*[{{\[]).*?,\s*(?:{_KEYS})\s*:.*)")
_RELATION = re.compile(r"""\{\s*([\w+]+)\s*,\s*([\w+]+)\s*\}\s*:""")
_LOOSE_PREPS = re.compile(r"\s*-\s+preps\s*+:?\s*+(\{[\w+\s]+,[\w+\s]+\}\s*:.*)")
_QUOTES = str.maketrans("‘’“”`", "''\"\"'")

Entry = dict[str, Any]


def is_detection_file(path: Path) -> bool:
    """A file that begins as a list of detections. YOLO's ``data.yaml`` is a mapping."""
    if not path.is_file() or path.suffix.lower() in (".zip", ".jsonl", ".xml", ".csv"):
        return False
    with values.naming(path), local_file(path).open() as stream:
        start = stream.read(4096).removeprefix(b"\xef\xbb\xbf").replace(b"\0", b"")
    if path.suffix.lower() == ".json":
        boxed = start.lstrip()[:1] == b"[" and b'"label"' in start and b'"bbox"' in start
        return boxed or bool(_JSON_WITHOUT_BOXES.match(start))
    return start.strip() == b"[]" or bool(_LOOKS_LIKE.search(start))


def read_detections(path: Path) -> list[Picture]:
    """One picture for each ``post_id``; without any, one that is named after the file."""
    with values.naming(path):
        text = local_file(path).text(MAX_BYTES, "a detection file")
        if text.count(",") + text.count("\n") + text.count("\r") > MAX_VALUES:
            raise InputError(f"it holds over {MAX_VALUES:,} values and lines; split it")
        text = _SURROGATES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), text)
        entries = load_yaml("\n".join(map(_as_yaml, _lines(text))))
        if not isinstance(entries, list):
            raise InputError("it is not a list of detections")
        if not entries:
            raise InputError("its list of detections is empty")
        images: defaultdict[str, list[tuple[int, Entry]]] = defaultdict(list)
        image, scores = path.stem, []
        for number, entry in enumerate(entries, 1):
            with values.naming(f"detection {number}"):
                entry = {key.lower(): value for key, value in values.mapping(entry, "it").items()}
                if "post_id" in entry:
                    image = values.text(entry["post_id"], "“post_id”", limits.MAX_NAME_LENGTH)
                scores.append(values.optional_number(entry.get("score"), "“score”"))
                images[image].append((number, entry))
        # Scores outside 0 to 1 are a classifier's margins, and so are the rest of the file's.
        margins = any(score is not None and not 0 <= score <= 1 for score in scores)
        return [
            _picture(name, own, _logistic if margins else float) for name, own in images.items()
        ]


def _lines(text: str) -> list[str]:
    """A one-line detection that was wrapped, as on a printed page, is joined again."""
    lines: list[list[str]] = []
    wrapping = False
    for line in text.translate(_QUOTES).expandtabs(2).splitlines():
        if wrapping and line.strip() and not line.lstrip().startswith(("- ", "#")):
            lines[-1].append(line)
        else:
            lines.append([line])
            wrapping = bool(_ONE_LINE.fullmatch(line))
    return [" ".join(pieces) for pieces in lines]


def _as_yaml(line: str) -> str:
    if match := _LOOSE_PREPS.fullmatch(line):
        return "- preps: {" + _RELATION.sub(r"'\1,\2':", match[1]) + "}"
    if "..." in line or "…" in line:
        line = re.sub(r"(?<=[,{])\s*(\.\.\.|…)\s*(,|(?=\}))", "", line)
    if match := _ONE_LINE.fullmatch(line):
        listed = re.sub(r"\(([-\d.,\s]*)\)", r"[\1]", match[1])
        return "- {" + re.sub(r"(?<=[a-z_]):(?=\S)", ": ", listed) + "}"
    return line


def _picture(
    name: str, entries: list[tuple[int, Entry]], scale: Callable[[float], float]
) -> Picture:
    if len(entries) > limits.MAX_OBJECTS_PER_IMAGE:
        raise InputError(
            f"{name} has over the limit of {limits.MAX_OBJECTS_PER_IMAGE:,} detections"
        )
    detections: dict[str, Detection] = {}
    actions: defaultdict[str, dict[str, float]] = defaultdict(dict)
    relations: dict[tuple[str, str], str] = {}
    for number, entry in entries:
        with values.naming(f"detection {number}"):
            relations |= _relations(entry.get("preps"))
            if entry.keys() <= {"preps", "post_id"}:
                continue
            id_ = values.text(entry.get("id", f"#{number}"), "“id”")
            label = values.text(entry.get("label"), "“label”")
            score = values.optional_number(entry.get("score"), "“score”")
            confidence = None if score is None else scale(score)
            kind = str(values.number(entry.get("type", _OBJECT), "“type”"))
            if kind == _ACTION:
                actions[id_][label] = 1.0 if confidence is None else confidence
            elif kind != _OBJECT:
                raise InputError(f"“type” is {kind}; use 1 for an object or 2 for an action")
            elif id_ in detections:
                raise InputError(f"{name} has two objects with the id {values.quoted(id_)}")
            else:
                box, attributes = _box(entry.get("bbox")), _attributes(entry.get("attrs"))
                detections[id_] = Detection(id_, label, box, confidence, attributes, actions[id_])
    boxes = [found.box for found in detections.values() if found.box]
    width, height = (max([1, *(box[side] for box in boxes)]) for side in (2, 3))
    return Picture(name, width, height, tuple(detections.values()), relations, size_known=False)


def _logistic(margin: float) -> float:
    return (1 + math.tanh(margin / 2)) / 2


def _box(value: Any) -> Box | None:
    if not value:
        return None
    sides = value.strip("()[] ").split(",") if isinstance(value, str) else value
    if not isinstance(sides, list) or len(sides) != 4:
        raise InputError("“bbox” needs four numbers: left, top, width and height")
    left, top, width, height = (values.number(side, "a side of “bbox”") for side in sides)
    if width < 0 or height < 0:
        raise InputError("“bbox” has a negative width or height")
    return Box(left, top, left + width, top + height) if width and height else None


def _table(value: Any, what: str) -> Entry:
    return (
        values.mapping(load_yaml(value) if isinstance(value, str) else value, what) if value else {}
    )


def _attributes(value: Any) -> dict[str, float]:
    return {
        values.text(word, "an attribute").lower(): values.number(score, f"the score of {word[:60]}")
        for word, score in _table(value, "“attrs”").items()
    }


def _relations(value: Any) -> dict[tuple[str, str], str]:
    relations = {}
    for pair, word in _table(value, "“preps”").items():
        ids = [id_.strip() for id_ in pair.strip("(){}").split(",")]
        if len(ids) != 2:
            raise InputError(f"“preps” has the key {values.quoted(pair)}; write two ids, as '1,2'")
        relations[ids[0], ids[1]] = normalise(
            values.text(word, "a preposition", MAX_PREPOSITION_LENGTH)
        )
    return relations
