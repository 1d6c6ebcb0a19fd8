"""Our own exports as an import: each image with exactly the pairs listed, and their answers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from predictor.errors import InputError
from predictor.formats.drafts import Draft, Record
from predictor.formats.files import File
from predictor.formats.limits import MAX_PATH_LENGTH
from predictor.formats.records import json_records, pair_from_record, prepositions
from predictor.formats.report import Report
from predictor.formats.values import mapping, quoted, text


def recognises(document: Any) -> bool:
    record = document[0] if isinstance(document, list) and document else document
    return isinstance(record, dict) and (
        "subject" in record or isinstance(record.get("pairs"), list) or bool(_study(document))
    )


def recognises_lines(records: Iterable[tuple[str, Any]]) -> bool:
    """By the first few lines, so that one bad line at the top does not hide the rest."""
    return any(recognises(record) for _, record in islice(records, 20))


def read_document(file: File, document: Any, report: Report) -> Iterator[Draft]:
    """A JSON export, or the ``study.json`` of a release, which lists no pairs."""
    if study := _study(document):
        yield Draft(file.name, "", study=study)
    if not study or isinstance(document.get("pairs"), list):
        yield from read(file, json_records(document), report)


def read(file: File, records: Iterable[tuple[str, Any]], report: Report) -> Iterator[Draft]:
    drafts: dict[str, Draft] = {}
    for place, fields in records:
        try:
            record = _record(fields)
            name, size = record.pair.image, (record.pair.width, record.pair.height)
            if name not in drafts:
                path = text(fields.get("file_name") or name, "“file_name”", MAX_PATH_LENGTH)
                drafts[name] = Draft(file.name, path, size)
            if drafts[name].size != size:
                raise InputError(f"an earlier record gives {quoted(name)} another size")
            drafts[name].records.append(record)
        except InputError as error:
            report.skip(file.name, f"{place}: {error}")
    yield from drafts.values()


def joined(drafts: list[Draft]) -> list[Draft]:
    """One draft an image: a release lists each in a split, and again in its table of answers."""
    study = next((draft.study for draft in drafts if draft.study), None)
    images: dict[tuple[str, object], Draft] = {}
    for draft in drafts:
        if draft.records:
            name = draft.records[0].pair.image
            image = images.setdefault((name, draft.size), replace(draft, records=[], study=study))
            image.records += draft.records
            if draft.reference != name:
                image.reference = draft.reference
    return list(images.values())


def _study(document: Any) -> dict[str, Any] | None:
    study = document.get("study", document) if isinstance(document, dict) else None
    return study if isinstance(study, dict) and {"slug", "vocabulary"} <= study.keys() else None


def _record(fields: Any) -> Record:
    pair = pair_from_record(fields)
    if len({answer.annotator for answer in pair.answers}) < len(pair.answers):
        raise InputError("one annotator answers it twice")
    decision = mapping(fields.get("adjudication") or {}, "“adjudication”")
    final = prepositions(decision.get("prepositions"), "the adjudication")
    reviewer = text(decision.get("reviewer") or "imported", "“reviewer”") if final else ""
    rule = fields.get("rule")
    return Record(pair, final, reviewer, rule if isinstance(rule, str) else "")
