"""COCO: one JSON file for many photos."""

from collections.abc import Iterator
from typing import Any

from predictor.errors import InputError
from predictor.formats.drafts import Draft, enclosing, skipping
from predictor.formats.files import File
from predictor.formats.limits import MAX_PATH_LENGTH
from predictor.formats.report import Report
from predictor.formats.values import (
    declared_size,
    flag,
    mapping,
    number,
    optional_number,
    quoted,
    sequence,
    text,
)
from predictor.scene import Box, Region


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and "images" in document and "categories" in document


def read(file: File, document: dict[str, Any], report: Report) -> Iterator[Draft]:
    labels = _labels(file, document, report)
    drafts = _drafts(file, document, report)
    for place, value in enumerate(sequence(document.get("annotations"), "“annotations”"), 1):
        try:
            annotation = mapping(value, "it")
            if flag(annotation.get("iscrowd"), "“iscrowd”"):
                report.count("crowd", file.name)
                continue
            image, category = _id(annotation, "image_id"), _id(annotation, "category_id")
            if image not in drafts:
                raise InputError(f"no image has the id {quoted(image)}")
            if category not in labels:
                raise InputError(f"no category has the id {quoted(category)}")
            score = optional_number(annotation.get("score"), "“score”")
            if draft := drafts[image]:
                draft.regions.append(
                    Region(labels[category], _box(annotation, file, report), 0, score)
                )
        except InputError as error:
            report.skip(file.name, f"annotation {place}: {error}")
    yield from filter(None, drafts.values())


def _id(entry: dict[str, Any], key: str) -> str:
    """Ids compare as text, since files mix 7, 7.0 and "7"."""
    value = entry.get(key)
    whole = isinstance(value, float) and value.is_integer()
    return text(int(value or 0) if whole else value, f"“{key}”", MAX_PATH_LENGTH)


def _labels(file: File, document: dict[str, Any], report: Report) -> dict[str, str]:
    labels: dict[str, str] = {}
    clashes = set()
    for place, value in enumerate(sequence(document["categories"], "“categories”"), 1):
        with skipping(report, file.name, f"category {place}"):
            category = mapping(value, "it")
            key, label = _id(category, "id"), text(category.get("name"), "“name”")
            if labels.setdefault(key, label) != label:
                clashes.add(key)
                raise InputError(f"{quoted(label)} and {quoted(labels[key])} have the same id")
    return {key: label for key, label in labels.items() if key not in clashes}


def _drafts(file: File, document: dict[str, Any], report: Report) -> dict[str, Draft | None]:
    """By image id; None for an image that was skipped."""
    drafts: dict[str, Draft | None] = {}
    for place, value in enumerate(sequence(document["images"], "“images”"), 1):
        with skipping(report, file.name, f"image {place}"):
            image = mapping(value, "it")
            key = _id(image, "id")
            is_repeat, earlier = key in drafts, drafts.get(key)
            drafts[key] = None
            name = image.get("file_name") or image.get("coco_url")  # LVIS gives only an address
            name = text(name, "“file_name”", MAX_PATH_LENGTH)
            if is_repeat and not (earlier and earlier.reference == name):
                other = quoted(earlier.reference) if earlier else "another image"
                raise InputError(f"{quoted(name)} and {other} share an id, so both are left out")
            size = declared_size(image.get("width"), image.get("height"))
            drafts[key] = Draft(file.name, name, size)
    return drafts


def _box(annotation: dict[str, Any], file: File, report: Report) -> Box:
    if sides := sequence(annotation.get("bbox"), "“bbox”"):
        if len(sides) != 4:
            raise InputError("“bbox” is not [x, y, width, height]")
        x, y, width, height = [number(side, "a value of “bbox”") for side in sides]
        return Box(x, y, x + width, y + height)
    outlines = annotation.get("segmentation")
    if not outlines or not isinstance(outlines, list):
        raise InputError("it has neither a “bbox” nor a polygon")
    parts = outlines if isinstance(outlines[0], list) else [outlines]
    values = [number(v, "a polygon's point") for part in parts for v in sequence(part, "a polygon")]
    box = enclosing(zip(values[::2], values[1::2], strict=False))
    report.count("enclosed", file.name)
    return box
