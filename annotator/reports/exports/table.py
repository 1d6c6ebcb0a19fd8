"""Records as CSV: one row an answer, or one with no annotator for a pair that has none."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from annotator.models.words import join_words
from annotator.reports.exports.records import Record
from annotator.reports.exports.verdicts import CACHED, Words
from predictor.formats.record_csv import ANSWER_COLUMNS, RESULT_COLUMNS, ROLES, SIDES
from predictor.formats.tables import guard_cell

COLUMNS = (
    *("image", "width", "height"),
    *(f"{role}_{part}" for role in ROLES for part in ("label", *SIDES, "number", "score")),
    *RESULT_COLUMNS,
    *ANSWER_COLUMNS,
)
FEATURE_COLUMNS = ("F1", "F2", "F3", "F4", "F5", "F6")

_FLAGS = ("false", "true")
_NO_ANSWER = ("",) * len(ANSWER_COLUMNS)

_text = lru_cache(CACHED)(guard_cell)


def csv_header(extra: Sequence[str] = ()) -> bytes:
    return _encoded([(*COLUMNS, *extra)])


def csv_rows(records: Iterable[Record]) -> bytes:
    return _encoded(_rows(records))


def _encoded(rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _rows(records: Iterable[Record]) -> Iterator[Sequence[Any]]:
    for record in records:
        subject, object_, decision = record["subject"], record["object"], record["adjudication"]
        pair = (
            *(_text(record["image"]), record["width"], record["height"]),
            *(_text(subject["label"]), *subject["box"], subject["number"], subject["score"]),
            *(_text(object_["label"]), *object_["box"], object_["number"], object_["score"]),
            _words(record["prepositions"]),
            record["rule"],
            _words(decision["prepositions"]) if decision else "",
            _text(decision["reviewer"]) if decision else "",
        )
        extra = tuple(record["features"].values()) if "features" in record else ()
        if "split" in record:
            extra += (record["split"],)
        for answer in record["answers"]:
            yield pair + _answer(answer) + extra
        if not record["answers"]:
            yield pair + _NO_ANSWER + extra


def _answer(answer: Record) -> tuple[Any, ...]:
    return (
        _text(answer["annotator"]),
        _words(answer["prepositions"]),
        _words(answer["suggested"]),
        answer["seconds"],
        _text(answer["best"] or ""),
        _FLAGS[answer["control"]],
        _FLAGS[answer["late"]],
        _FLAGS[answer["excluded"]],
        _FLAGS[answer["simulated"]],
    )


@lru_cache(CACHED)
def _words(words: Words) -> str:
    return guard_cell(join_words(words))
