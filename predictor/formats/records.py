"""Pair records: our own exports, as JSON, JSON Lines or CSV."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson

from predictor.errors import InputError
from predictor.formats.documents import load_json
from predictor.formats.files import File, local_file
from predictor.formats.limits import MAX_NAME_LENGTH
from predictor.formats.record_csv import csv_records
from predictor.formats.tables import text_lines
from predictor.formats.values import (
    flag,
    mapping,
    naming,
    number,
    optional_number,
    quoted,
    sequence,
    text,
)
from predictor.scene import Answer, Box, Pair, Region
from predictor.vocabulary import MAX_PREPOSITION_LENGTH, NONE, Vocabulary, normalise

ANSWER_FLAGS = ("control", "late", "excluded", "simulated")
LINE_SUFFIXES = (".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv")
_ONE_DOCUMENT = re.compile(rb'\[\s*\{|\{(\s*"(format_version|study|pairs)"|\r?\n)')


def read_pairs(path: str | Path) -> list[Pair]:
    """Every pair of an export. The first bad record stops the reading, named by its line."""
    pairs = []
    with naming(path):
        for place, record in file_records(local_file(Path(path))):
            try:
                pairs.append(pair_from_record(record))
            except InputError as error:
                raise InputError(f"{place}: {error}") from error
        if not pairs:
            raise InputError("it holds no pair records")
    return pairs


def read_vocabulary(path: str | Path) -> Vocabulary | None:
    """The study's vocabulary, which of all exports only JSON carries."""
    with naming(path):
        file = local_file(Path(path))
        if file.suffix in TABLE_SUFFIXES or has_record_lines(file):
            return None
        return own_vocabulary(load_json(file))


def own_vocabulary(document: Any) -> Vocabulary | None:
    match document:
        case {"study": {"vocabulary": dict(words)}}:
            return Vocabulary.from_dict(words)
    return None


def file_records(file: File) -> Iterator[tuple[str, Any]]:
    """Each record and its place. One that cannot be parsed comes as the InputError saying why."""
    if file.suffix in TABLE_SUFFIXES:
        return csv_records(file)
    return _line_records(file) if has_record_lines(file) else json_records(load_json(file))


def has_record_lines(file: File) -> bool:
    """Whether this is JSON Lines. The content decides, as people mix up .json and .jsonl."""
    with file.open() as stream:
        start = stream.read(100_000).removeprefix(b"\xef\xbb\xbf").lstrip()
    with suppress(orjson.JSONDecodeError):
        first = orjson.loads(start.partition(b"\n")[0])
        if isinstance(first, dict) and "subject" in first:
            return True
    return not start or (file.suffix in LINE_SUFFIXES and not _ONE_DOCUMENT.match(start))


def json_records(document: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(document, dict):
        document = [document] if "subject" in document else document.get("pairs")
    if not isinstance(document, list):
        raise InputError("it is not an export: expected pair records, or “pairs” listing them")
    return ((f"pair {place}", record) for place, record in enumerate(document, 1))


def pair_from_record(record: Any) -> Pair:
    """Check one pair record. Unknown keys are ignored."""
    if isinstance(record, InputError):
        raise record
    record = mapping(record, "the record")
    answers = tuple(map(_answer, sequence(record.get("answers"), "“answers”")))
    return Pair(
        text(record.get("image"), "“image”", MAX_NAME_LENGTH),
        _side(record.get("width"), "“width”"),
        _side(record.get("height"), "“height”"),
        _region(record.get("subject"), "“subject”"),
        _region(record.get("object"), "“object”"),
        prepositions(record.get("prepositions"), "“prepositions”"),
        answers,
    )


def prepositions(value: object, what: str) -> tuple[str, ...]:
    """A list of prepositions in their written form, without repeats."""
    words = _words(value, what)
    if len(words) > 1 and NONE in words:
        raise InputError(f"{what} has {NONE} with another word, but {NONE} stands alone")
    return words


def _line_records(file: File) -> Iterator[tuple[str, Any]]:
    with file.open() as stream:
        for line, content in enumerate(text_lines(stream), 1):
            if content.isspace():
                continue
            try:
                record = orjson.loads(content)
            except orjson.JSONDecodeError as error:
                record = InputError(f"it is not valid JSON ({error.msg}, at column {error.colno})")
            yield f"line {line}", record


def _words(value: object, what: str) -> tuple[str, ...]:
    words = sequence(value, what)
    if not words:
        return ()
    for word in words:
        if not isinstance(word, str):
            raise InputError(f"{what} holds {quoted(word)}, which is not text")
    return tuple(dict.fromkeys(map(_word, words)))


@lru_cache(maxsize=1024)
def _word(word: str) -> str:
    return text(normalise(word), "a preposition", MAX_PREPOSITION_LENGTH)


def _side(value: object, what: str) -> int:
    side = round(number(value, what))
    if side < 1:
        raise InputError(f"{what} is {quoted(value)}, but an image is at least 1 pixel across")
    return side


def _region(value: object, what: str) -> Region:
    region = mapping(value, what)
    try:
        corners = region.get("box")
        if not isinstance(corners, list | tuple) or len(corners) != 4:
            raise InputError("“box” must be [left, top, right, bottom]")
        box = Box._make([number(corner, "a side of the box") for corner in corners])
        if box.right <= box.left or box.bottom <= box.top:
            raise InputError(f"the box {list(box)} has no area as [left, top, right, bottom]")
        rank = optional_number(region.get("number"), "“number”") or 0
        if rank < 0 or not isinstance(rank, int):
            raise InputError(f"“number” is {rank}, but objects are numbered 1, 2, 3…")
        score = optional_number(region.get("score"), "“score”")
        return Region(text(region.get("label"), "“label”"), box, rank, score)
    except InputError as error:
        raise InputError(f"{what}: {error}") from error


def _answer(value: object) -> Answer:
    answer = mapping(value, "an answer")
    annotator = text(answer.get("annotator"), "an answer's “annotator”")
    ticked = prepositions(answer.get("prepositions"), "an answer's “prepositions”")
    if not ticked:
        raise InputError(f"the answer of {quoted(annotator)} is empty; “none of these” is {NONE}")
    best = answer.get("best")
    return Answer(
        annotator,
        ticked,
        _words(answer.get("suggested"), "an answer's “suggested”"),
        optional_number(answer.get("seconds"), "an answer's “seconds”"),
        _word(text(best, "an answer's “best”")) if best else None,
        **{name: flag(answer[name], name) for name in ANSWER_FLAGS if name in answer},
    )
