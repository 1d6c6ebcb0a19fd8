"""Writing an export, in any format, from one snapshot and in constant memory."""

from collections.abc import Callable, Iterable, Iterator
from typing import IO

import orjson

from annotator.models import Study
from annotator.reports.exports.captions import captions_document
from annotator.reports.exports.records import FORMAT_VERSION, Record, records, study_record
from annotator.reports.exports.selection import Selection
from annotator.reports.exports.snapshot import snapshot
from annotator.reports.exports.table import FEATURE_COLUMNS, csv_header, csv_rows
from predictor.batches import batched
from predictor.bundled import FIXTURES

MEDIA_TYPES = {
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "csv": "text/csv; charset=utf-8",
    "captions": "application/json",
}

SCHEMA_FILE = FIXTURES / "schemas" / "export.schema.json"

_RECORDS_A_WRITE = 100


def write_export(
    study: Study,
    file_format: str,
    selection: Selection,
    file: IO[bytes],
    advance: Callable[[int], None] = lambda count: None,
) -> None:
    """``advance`` is told of each batch of pairs or captions written."""
    with snapshot():
        if file_format == "captions":
            file.writelines(captions_document(study, selection, advance))
            return
        batches = in_batches(records(study, selection), advance)
        if file_format == "json":
            file.writelines(_document(study, batches))
        elif file_format == "jsonl":
            file.writelines(map(json_lines, batches))
        else:
            file.write(csv_header(FEATURE_COLUMNS if selection.features else ()))
            file.writelines(map(csv_rows, batches))


def export_size(study: Study, selection: Selection, most: int) -> int:
    """About how many rows the export reads, counted no further than ``most``."""
    tables = [
        study.tasks.all(),
        study.pairs.all() if selection.all else study.pairs.exclude(final=""),
    ]
    return max(table.values("pk")[:most].count() for table in tables)


def in_batches(found: Iterable[Record], advance: Callable[[int], None]) -> Iterator[list[Record]]:
    for batch in batched(found, _RECORDS_A_WRITE):
        yield batch
        advance(len(batch))


def json_lines(batch: Iterable[Record]) -> bytes:
    return b"\n".join([*map(orjson.dumps, batch), b""])


def _document(study: Study, batches: Iterable[list[Record]]) -> Iterator[bytes]:
    """One pair a line, so that two exports can be compared with diff."""
    head = orjson.dumps({"format_version": FORMAT_VERSION, "study": study_record(study)})
    yield head.removesuffix(b"}") + b',"pairs":['
    for number, batch in enumerate(batches):
        yield (b",\n" if number else b"\n") + b",\n".join(map(orjson.dumps, batch))
    yield b"\n]}\n"
