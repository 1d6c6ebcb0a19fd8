"""Our CSV export, one row an answer, gathered back into pair records."""

from collections.abc import Iterator
from typing import Any

from predictor.formats.files import File
from predictor.formats.tables import table_rows, unguard_cell
from predictor.vocabulary import SEPARATOR

ROLES = ("subject", "object")
SIDES = ("left", "top", "right", "bottom")
PAIR_COLUMNS = (
    *("image", "width", "height"),
    *(f"{role}_{part}" for role in ROLES for part in ("label", *SIDES)),
)
REGION_COLUMNS = tuple(f"{role}_{part}" for role in ROLES for part in ("number", "score"))
ANSWER_COLUMNS = (
    *("annotator", "prepositions", "suggested", "seconds", "best"),
    *("control", "late", "excluded", "simulated"),
)
RESULT_COLUMNS = ("consensus", "rule", "adjudication", "reviewer")
OPTIONAL_COLUMNS = (*REGION_COLUMNS, *RESULT_COLUMNS, *ANSWER_COLUMNS)


def csv_records(file: File) -> Iterator[tuple[str, Any]]:
    records: dict[tuple[str, ...], tuple[str, dict[str, Any]]] = {}
    names = (*PAIR_COLUMNS, *OPTIONAL_COLUMNS)
    with file.open() as stream:
        for line, cells in table_rows(stream, PAIR_COLUMNS, OPTIONAL_COLUMNS):
            row = dict(zip(names, map(unguard_cell, cells), strict=True))
            key = tuple(cells[: len(PAIR_COLUMNS) + len(REGION_COLUMNS)])
            if key not in records:
                records[key] = f"the pair of line {line}", _record(row)
            if row["annotator"]:
                records[key][1]["answers"].append(_answer(row))
    return iter(records.values())


def _words(cell: str) -> list[str]:
    return [word for word in cell.split(SEPARATOR) if word.strip()]


def _record(row: dict[str, str]) -> dict[str, Any]:
    record: dict[str, Any] = {name: row[name] for name in ("image", "width", "height")}
    for role in ROLES:
        record[role] = {part: row[f"{role}_{part}"] for part in ("label", "number", "score")}
        record[role]["box"] = [row[f"{role}_{side}"] for side in SIDES]
    consensus = row["consensus"] if row["annotator"] else row["consensus"] or row["prepositions"]
    record["adjudication"] = {
        "reviewer": row["reviewer"],
        "prepositions": _words(row["adjudication"]),
    }
    return record | {"rule": row["rule"], "prepositions": _words(consensus), "answers": []}


def _answer(row: dict[str, str]) -> dict[str, Any]:
    answer: dict[str, Any] = {name: row[name] for name in ANSWER_COLUMNS}
    return answer | {name: _words(row[name]) for name in ("prepositions", "suggested")}
