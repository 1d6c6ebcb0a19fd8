"""Answers from a file: an ``item,annotator,labels`` table, or pair records."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from predictor.agreement.table import AnswerTable, Row, build_table
from predictor.errors import InputError
from predictor.formats.documents import load_json
from predictor.formats.files import File, local_file
from predictor.formats.record_csv import csv_records
from predictor.formats.records import (
    file_records,
    has_record_lines,
    json_records,
    own_vocabulary,
    pair_from_record,
)
from predictor.formats.tables import NoHeaderError, table_rows, unguard_cell
from predictor.formats.values import naming, quoted, text
from predictor.scene import Pair
from predictor.vocabulary import PRESETS, SEPARATOR, Vocabulary, normalise, preset

COLUMNS = ("item", "annotator", "labels")
ALIASES = {"item": ("task",), "annotator": ("worker", "coder", "rater"), "labels": ("label",)}
MAX_LENGTH = 2000  # of an item, an annotator or a label

_CACHED = 100_000


def read_answers(path: str | Path, vocabulary: Vocabulary | None = None) -> AnswerTable:
    """Synonyms come from ``vocabulary``, else the export's own, else the bundled one that fits."""
    with naming(path):
        rows, own = _open(local_file(Path(path)))
        table = build_table(rows)
    return _respelled(table, vocabulary or own or best_preset(table.sets.labels))


def pair_rows(pairs: Iterable[Pair]) -> Iterator[Row]:
    for pair in pairs:
        first, second = ((r.label, r.number or list(r.box)) for r in (pair.subject, pair.object))
        item = item_name(pair.image, first, second)
        couple = min(item, item_name(pair.image, second, first))
        for answer in pair.answers:
            yield Row(
                item,
                answer.annotator,
                answer.prepositions,
                pair.image,
                couple,
                bool(answer.suggested),
                answer.seconds,
                answer.excluded,
            )


def item_name(image: str, subject: tuple[str, object], object_: tuple[str, object]) -> str:
    """``a.jpg: dog 2 / sofa 1``, from each object's label and its number, or else its box."""
    return f"{image}: {subject[0]} {subject[1]} / {object_[0]} {object_[1]}"


def _open(file: File) -> tuple[Iterator[Row], Vocabulary | None]:
    if file.suffix not in (".json", ".jsonl", ".ndjson"):
        return _csv_rows(file), None
    if has_record_lines(file):
        return _record_rows(file_records(file)), None
    document = load_json(file)
    return _record_rows(json_records(document)), own_vocabulary(document)


def _csv_rows(file: File) -> Iterator[Row]:
    try:
        rows = _table_rows(file)
        if (first := next(rows, None)) is None:
            raise InputError("it holds no answers")
        yield first
        yield from rows
    except NoHeaderError as not_a_table:
        try:
            yield from _record_rows(csv_records(file))  # the CSV export
        except NoHeaderError:
            raise not_a_table from None


def _record_rows(records: Iterable[tuple[str, Any]]) -> Iterator[Row]:
    pair = None
    for place, record in records:
        with naming(place):
            pair = pair_from_record(record)
        yield from pair_rows([pair])
    if pair is None:
        raise InputError("it holds no pair records")


def _table_rows(file: File) -> Iterator[Row]:
    # Names and answers repeat, so each is checked once.
    name, labels = lru_cache(_CACHED)(_name), lru_cache(_CACHED)(_labels)
    with file.open() as stream:
        for line, (item, annotator, ticked, image) in table_rows(
            stream, COLUMNS, ["image"], ALIASES
        ):
            try:
                if words := labels(ticked):
                    yield Row(
                        name(item, "item"), name(annotator, "annotator"), words, image or None
                    )
            except InputError as error:
                raise InputError(f"line {line}: {error}") from error


def _name(cell: str, what: str) -> str:
    return text(unguard_cell(cell), f"the {what}", MAX_LENGTH)


def _labels(cell: str) -> tuple[str, ...]:
    parts = unguard_cell(cell).split(SEPARATOR)
    # Other labels may hold a comma, but "on, above" read as one word would spoil every figure.
    if re.search(r"[,;]|\[", cell):
        listed = [normalise(word.strip("[]'\" ")) for word in re.split("[,;|]", cell)]
        if set(listed) <= set(best_preset(listed).choices):
            raise InputError(f"write {quoted(cell)} as {quoted(SEPARATOR.join(listed))}")
    return tuple(text(part, "the label", MAX_LENGTH) for part in parts if part.strip())


def best_preset(labels: Iterable[str]) -> Vocabulary:
    """The bundled vocabulary that knows most of these labels; English on a tie."""
    words = set(map(normalise, labels))
    return max(map(preset, PRESETS), key=lambda known: len(words.intersection(known.prepositions)))


def _respelled(table: AnswerTable, vocabulary: Vocabulary) -> AnswerTable:
    """One spelling for labels that differ only in case or underscores.

    Prepositions take their written form; any other label keeps its commonest spelling.
    """
    ticks = np.bincount(table.answer, minlength=len(table.sets)) @ table.sets.members
    spelling = {word: word for word in vocabulary.choices}
    for label in np.argsort(-ticks, kind="stable"):
        spelling.setdefault(normalise(table.sets.labels[label]), table.sets.labels[label])
    written = {}
    for label in table.sets.labels:
        bare = normalise(unicodedata.normalize("NFKC", label).rstrip("."))  # as in "On."
        written[label] = bare if bare in vocabulary.choices else spelling[normalise(label)]
    return replace(table, vocabulary=vocabulary).relabelled(written.__getitem__)
