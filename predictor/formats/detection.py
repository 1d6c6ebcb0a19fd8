"""Which format a folder holds. Each file is parsed once, and recognised by its content."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from predictor.errors import InputError
from predictor.formats import (
    box_csv,
    coco,
    cvat,
    exports,
    label_studio,
    labelme,
    records,
    voc,
    yolo,
)
from predictor.formats.documents import load_json, load_xml
from predictor.formats.drafts import Draft
from predictor.formats.files import File
from predictor.formats.names import FORMATS
from predictor.formats.report import Report
from predictor.formats.tables import NoHeaderError

SUFFIXES = {
    "voc": (".xml",),
    "cvat": (".xml",),
    "coco": (".json",),
    "labelme": (".json",),
    "label-studio": (".json",),
    "csv": records.TABLE_SUFFIXES,
    "locative": (".json", *records.LINE_SUFFIXES, *records.TABLE_SUFFIXES),
}
_RELEASE_EXTRAS = ("croissant", "export.schema", "metadata")


class NoAnnotationsError(InputError):
    """Nothing here is in a format that we read."""


class UnannotatedError(NoAnnotationsError):
    """Nor is there a file that might be damaged annotations."""


@dataclass
class Found:
    """What the files of one format gave."""

    files: list[str] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    report: Report = field(default_factory=Report)


def read_annotations(
    files: Sequence[File], wanted: str | None, report: Report
) -> tuple[str, list[Draft]]:
    """The format, and a draft for each image that it describes."""
    found: dict[str, Found] = defaultdict(Found)
    unread: list[tuple[File, InputError]] = []
    suffixes = {suffix for name in SUFFIXES if wanted in (None, name) for suffix in SUFFIXES[name]}
    for file in files:
        if file.suffix in suffixes:
            try:
                _read_file(file, wanted, found)
            except InputError as error:
                unread.append((file, InputError(str(error))))  # a traceback would pin the document
            except MemoryError:
                unread.append((file, InputError("there is not enough memory to read it")))
    if wanted in (None, "yolo") and (labels := yolo.label_files(files)):
        into = found["yolo"]
        into.files = [file.name for file in labels]
        into.drafts = list(yolo.read(labels, files, into.report))
    name = _chosen(found, wanted, unread, report)
    report.extend(found[name].report)
    for file, cause in unread:
        if file.suffix in SUFFIXES.get(name, ()) and not _is_release_extra(name, file):
            report.skip(file.name, cause)
    drafts = found[name].drafts
    return name, exports.joined(drafts) if name == "locative" else drafts


def _read_file(file: File, wanted: str | None, found: dict[str, Found]) -> None:
    report = Report()
    name, reading = _recognised(file, report)
    into = found[name]
    into.files.append(file.name)
    if wanted in (None, name):
        try:
            into.drafts += list(reading)
            into.report.extend(report)
        except InputError as error:
            into.report.skip(file.name, error)


def _recognised(file: File, report: Report) -> tuple[str, Iterator[Draft]]:
    """A file's format, and its drafts, which are worked out only when asked for."""
    if file.suffix == ".xml":
        root = load_xml(file)
        if voc.recognises(root):
            return "voc", voc.read(file, root, report)
        if cvat.recognises(root):
            return "cvat", cvat.read(file, root, report)
        raise InputError("it is XML, but neither Pascal VOC nor CVAT")
    if file.suffix in records.TABLE_SUFFIXES:
        try:
            return "locative", exports.read(file, records.file_records(file), report)
        except NoHeaderError as error:
            if error.is_near_miss:
                raise
        return "csv", box_csv.read(file, report)
    if records.has_record_lines(file):
        if not exports.recognises_lines(records.file_records(file)):
            raise InputError(_why_no_records(file))
        return "locative", exports.read(file, records.file_records(file), report)
    document = load_json(file)
    if coco.recognises(document):
        return "coco", coco.read(file, document, report)
    if labelme.recognises(document):
        return "labelme", labelme.read(file, document, report)
    if label_studio.recognises(document):
        return "label-studio", label_studio.read(file, document, report)
    if exports.recognises(document):
        return "locative", exports.read_document(file, document, report)
    raise InputError(
        "it is JSON, but not COCO (with “images” and “categories”), LabelMe, Label Studio "
        "or a Locative export"
    )


def _why_no_records(file: File) -> str:
    for place, record in records.file_records(file):
        is_unparsed = isinstance(record, InputError)
        return f"{place}: {record}" if is_unparsed else "its lines are not pair records"
    return "it is empty"


def _chosen(
    found: dict[str, Found],
    wanted: str | None,
    unread: list[tuple[File, InputError]],
    report: Report,
) -> str:
    if wanted in found or (not wanted and len(found) == 1):
        return wanted or next(iter(found))
    held = ", ".join(f"{name} ({found[name].files[0]})" for name in FORMATS if name in found)
    if held and not wanted:
        raise InputError(f"it holds several formats: {held}. Choose one with --format.")
    if held:
        raise InputError(f"it holds no {FORMATS[str(wanted)]} annotations, only {held}")
    for file, cause in unread:
        report.skip(file.name, cause)
    if wanted or report.skipped:
        what = f"{FORMATS[wanted]} annotations" if wanted else "annotations"
        raise NoAnnotationsError(f"no {what} could be read{report.causes()}")
    formats = ", ".join(title for name, title in FORMATS.items() if name != "photos")
    raise UnannotatedError(f"no annotations were found. These formats are read: {formats}.")


def _is_release_extra(name: str, file: File) -> bool:
    """A release also describes itself and its photos for other tools."""
    return name == "locative" and (file.stem in _RELEASE_EXTRAS or not file.size)
