"""Our own exports as an import: each image with exactly the pairs listed, and their answers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from predictor.errors import InputError
from predictor.formats.drafts import Draft, Record
from predictor.formats.files import File
from predictor.formats.records import pair_from_record
from predictor.formats.report import Report
from predictor.formats.values import quoted


def recognises(document: Any) -> bool:
    record = document[0] if isinstance(document, list) and document else document
    return isinstance(record, dict) and (
        "subject" in record or isinstance(record.get("pairs"), list)
    )


def read(file: File, records: Iterable[tuple[str, Any]], report: Report) -> Iterator[Draft]:
    drafts: dict[str, Draft] = {}
    for place, fields in records:
        try:
            pair = pair_from_record(fields)
            size = pair.width, pair.height
            draft = drafts.setdefault(pair.image, Draft(file.name, pair.image, size))
            if draft.size != size:
                raise InputError(f"an earlier record gives {quoted(pair.image)} another size")
            draft.records.append(Record(pair, fields))
        except InputError as error:
            report.skip(file.name, f"{place}: {error}")
    return iter(drafts.values())


def joined(drafts: Iterable[Draft]) -> list[Draft]:
    """One draft an image: a release lists each in its data file and again in a split."""
    images: dict[tuple[str, object], Draft] = {}
    for draft in drafts:
        key = draft.reference, draft.size
        images.setdefault(key, replace(draft, records=[])).records.extend(draft.records)
    return list(images.values())


def recognises_lines(records: Iterable[tuple[str, Any]]) -> bool:
    """By the first few lines, so that one bad line at the top does not hide the rest."""
    return any(recognises(record) for _, record in islice(records, 20))
