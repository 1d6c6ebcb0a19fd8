"""YOLO: one text file a photo, in fractions of its size, and a list of class names elsewhere."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from predictor.errors import InputError
from predictor.formats.documents import load_yaml
from predictor.formats.drafts import Draft, enclosing, skipping
from predictor.formats.files import File
from predictor.formats.limits import MAX_LIST_BYTES
from predictor.formats.report import Report
from predictor.formats.tables import text_lines
from predictor.formats.values import naming, number, quoted, text
from predictor.scene import Box, Region

YAML_SUFFIXES = (".yaml", ".yml")
CLASS_SUFFIXES = (*YAML_SUFFIXES, ".names", ".labels")
CLASS_FILES = ("classes.txt", "labels.txt", "names.txt", "obj.txt")
_ROW = re.compile(rb"(\xef\xbb\xbf)?\s*\d+(\.0*)?([ \t]+-?[\d.][\d.,eE+-]*){4}")
_NOT_LABELS = re.compile(r"(readme.*|licen[cs]e.*|notes?|train|val|valid|test|trainval)\.txt")


class Classes(NamedTuple):
    file: str
    names: dict[str, object]
    has_keypoints: bool = False


def label_files(files: Sequence[File]) -> list[File]:
    """The text files of every folder in which one reads as YOLO labels."""
    texts = [file for file in files if file.suffix == ".txt" and not _is_class_list(file)]
    folders = set()
    for file in texts:
        if file.folder not in folders and _starts_with_row(file):
            folders.add(file.folder)
    return [
        file
        for file in texts
        if file.folder in folders
        and (not _NOT_LABELS.fullmatch(file.basename.lower()) or _starts_with_row(file))
    ]


def read(labels: Sequence[File], files: Sequence[File], report: Report) -> Iterator[Draft]:
    lists = _class_lists(files, report)
    by_folder = {folder: _nearest(folder, lists) for folder in {file.folder for file in labels}}
    for file in labels:
        with skipping(report, file.name):
            if not (classes := by_folder[file.folder]):
                raise InputError(
                    "its classes have no names: add a data.yaml with “names”, or a classes.txt "
                    "with one name a line"
                )
            regions = []
            for line, row in enumerate(_lines(file), 1):
                if cells := row.partition("#")[0].split():
                    with naming(f"line {line}"):
                        regions.append(_region(cells, classes, file, report))
            yield Draft(file.name, "", None, regions, relative=True, stem=file.stem)


def named_by(chosen: File, files: Sequence[File]) -> list[File]:
    """The files of a folder that was imported through ``chosen``, without its rivals."""
    if chosen.suffix == ".data":  # Darknet's, which only points to the others
        return list(files)
    if _classes(chosen).names:
        return [f for f in files if f.folder or f.name == chosen.name or not _is_class_list(f)]
    if any(not f.folder and f.suffix == ".names" for f in files) and chosen.size:
        return list(files)  # “names” may be the name of a file
    raise InputError("it lists no classes, as YOLO's data.yaml does under “names”")


def _is_class_list(file: File) -> bool:
    """``labels.txt`` may also hold the boxes of ``labels.jpg``."""
    if file.basename.lower() in CLASS_FILES:
        return not _starts_with_row(file)
    return file.suffix in CLASS_SUFFIXES


def _starts_with_row(file: File) -> bool:
    with suppress(InputError), file.open() as stream:
        return bool(_ROW.match(stream.read(500)))
    return False


def _lines(file: File) -> list[str]:
    return list(text_lines(io.BytesIO(file.read(MAX_LIST_BYTES, "a YOLO file"))))


def _class_lists(files: Sequence[File], report: Report) -> dict[str, Classes]:
    """By folder. A YAML file comes before a plain list beside it, and data.yaml before others."""
    lists: dict[str, Classes] = {}
    found = filter(_is_class_list, files)
    for file in sorted(found, key=lambda f: (f.suffix not in YAML_SUFFIXES, f.stem != "data")):
        with skipping(report, file.name):
            if file.folder not in lists and (classes := _classes(file)).names:
                lists[file.folder] = classes
    return lists


def _classes(file: File) -> Classes:
    if file.suffix not in YAML_SUFFIXES:
        lines = "".join(_lines(file)).strip().splitlines()
        return Classes(file.name, {str(place): name for place, name in enumerate(lines)})
    document = load_yaml(file)
    settings = document if isinstance(document, dict) else {}
    names = settings.get("names")
    if isinstance(names, list):
        names = {str(place): name for place, name in enumerate(names)}
    return Classes(file.name, names if isinstance(names, dict) else {}, "kpt_shape" in settings)


def _nearest(folder: str, lists: dict[str, Classes]) -> Classes | None:
    """The list in this folder or the closest above it; else the only one there is."""
    while folder and folder not in lists:
        folder = folder.rpartition("/")[0]
    return lists.get(folder) or (next(iter(lists.values())) if len(lists) == 1 else None)


def _region(cells: list[str], classes: Classes, file: File, report: Report) -> Region:
    key = str(number(cells[0], "the class"))
    if key not in classes.names:
        raise InputError(f"class {quoted(key)} has no name in {classes.file}")
    label = text(classes.names[key], f"the name of class {key} in {classes.file}")
    values = [number(cell, "a value") for cell in cells[1 : 5 if classes.has_keypoints else None]]
    if len(values) < 4:
        raise InputError("a row needs a class, then the centre's x and y, a width and a height")
    score = values.pop() if len(values) % 2 else None  # predictions end with their confidence
    if max(values) > 2:
        raise InputError("YOLO values are fractions of the photo's size, but these are over 1")
    if len(values) > 4:
        report.count("enclosed", file.name)
        return Region(label, enclosing(zip(values[::2], values[1::2], strict=True)), score=score)
    x, y, width, height = values
    box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    return Region(label, box, score=score)
