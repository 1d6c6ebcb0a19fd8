"""Pair records, as JSON Lines or as a JSON export."""

from pathlib import Path
from typing import Any

import orjson

from predictor.scene import Answer, Box, Pair, Region
from predictor.vocabulary import normalise


def read_pairs(path: str | Path) -> list[Pair]:
    with Path(path).open("rb") as lines:
        return [pair_from_record(orjson.loads(line)) for line in lines]


def pair_from_record(record: Any) -> Pair:
    subject, object_ = (
        Region(record[role]["label"], Box(*record[role]["box"])) for role in ("subject", "object")
    )
    answers = tuple(
        Answer(answer["annotator"], tuple(map(normalise, answer["prepositions"])))
        for answer in record.get("answers", ())
    )
    words = tuple(map(normalise, record.get("prepositions", ())))
    return Pair(record["image"], record["width"], record["height"], subject, object_, words, answers)
