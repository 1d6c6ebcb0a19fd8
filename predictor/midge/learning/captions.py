"""Reads the captions to learn from: JSON Lines, COCO's captions JSON, or one caption a line."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from predictor.errors import InputError
from predictor.formats import values
from predictor.formats.documents import load_json
from predictor.formats.files import local_file
from predictor.formats.limits import MAX_ANNOTATION_BYTES
from predictor.scene import Box, Region, Scene

MAX_CAPTION_LENGTH = 2_000
# Flickr8k and Flickr30k begin each line with "name.jpg#0" and a tab, or "name.jpg,".
_IMAGE_NAME = re.compile(r"^\S{1,255}?\.(?:jpe?g|png)(?:#\d+)?[\t,|]", re.IGNORECASE)


class Captioned(NamedTuple):
    captions: list[str]
    scene: Scene | None = None  # its boxes, where the file has them


def read_captions(path: Path) -> list[Captioned]:
    with values.naming(path):
        if path.suffix.lower() == ".json":
            images = _from_json(load_json(local_file(path)))
        else:
            images = _from_lines(path)
        if not any(image.captions for image in images):
            raise InputError("it holds no captions")
    return images


def _from_lines(path: Path) -> list[Captioned]:
    text = local_file(path).text(MAX_ANNOTATION_BYTES, "captions")
    records = path.suffix.lower() in (".jsonl", ".ndjson") or text.lstrip().startswith("{")
    images = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            with values.naming(f"line {number}"):
                images.append(_record(_decoded(line) if records else _IMAGE_NAME.sub("", line)))
    return images


def _decoded(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise InputError("it is not valid JSON") from None


def _from_json(document: Any) -> list[Captioned]:
    if isinstance(document, list):
        return [_record(record) for record in document]
    by_image = defaultdict(list)
    for entry in values.sequence(values.mapping(document, "it").get("annotations"), "annotations"):
        entry = values.mapping(entry, "an annotation")
        by_image[str(entry.get("image_id"))].append(_caption(entry.get("caption")))
    return [Captioned(captions) for captions in by_image.values()]


def _record(value: Any) -> Captioned:
    if isinstance(value, str):
        return Captioned([_caption(value)])
    record = values.mapping(value, "a record")
    written = record["captions"] if "captions" in record else [record.get("caption")]
    captions = [_caption(caption) for caption in values.sequence(written, "“captions”")]
    objects = [values.mapping(o, "an object") for o in values.sequence(record.get("objects"), "it")]
    if not objects:
        return Captioned(captions)
    size = values.declared_size(record.get("width"), record.get("height"))
    if size is None:
        raise InputError("a record with “objects” needs the image's “width” and “height”")
    regions = (Region(values.text(o.get("label"), "a label"), _box(o.get("box"))) for o in objects)
    return Captioned(captions, Scene("", *size, tuple(r for r in regions if r.box.area)))


def _box(value: Any) -> Box:
    sides = values.sequence(value, "a box")
    if len(sides) != 4:
        raise InputError("a box needs four numbers: left, top, right and bottom")
    return Box(*(values.number(side, "a side of a box") for side in sides))


def _caption(value: object) -> str:
    spaced = " ".join(value.split()) if isinstance(value, str) else value
    return values.text(spaced, "a caption", MAX_CAPTION_LENGTH)
