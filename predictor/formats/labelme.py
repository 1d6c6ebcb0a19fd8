"""LabelMe: one JSON file a photo, which may hold the photo too."""

import base64
import io
import math
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from predictor.errors import InputError
from predictor.formats.documents import load_json
from predictor.formats.drafts import Draft, Point, enclosing, points_from
from predictor.formats.files import File
from predictor.formats.report import Report
from predictor.formats.values import declared_size, mapping, naming, optional_number, sequence, text
from predictor.scene import Region

NOT_BOXES = ("point", "points", "line", "linestrip")


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and "shapes" in document


def read(file: File, document: dict[str, Any], report: Report) -> Iterator[Draft]:
    # Polygons with one label and one group are pieces of a partly hidden object.
    objects: dict[tuple[str, object], tuple[list[Point], float | None]] = {}
    for place, value in enumerate(sequence(document["shapes"], "“shapes”"), 1):
        with naming(f"shape {place}"):
            shape = mapping(value, "it")
            kind = shape.get("shape_type") or "polygon"
            if kind in NOT_BOXES:
                report.count("not_boxes", file.name)
                continue
            group = shape.get("group_id") if kind == "polygon" else None
            key = text(shape.get("label"), "“label”"), place if group is None else str(group)
            score = optional_number(shape.get("score"), "“score”")
            objects.setdefault(key, ([], score))[0].extend(_outline(shape, kind))
            report.count("enclosed", file.name, kind != "rectangle")
    regions = [
        Region(label, enclosing(points), score=score)
        for (label, _), (points, score) in objects.items()
    ]
    path, data = document.get("imagePath"), document.get("imageData")
    size = declared_size(document.get("imageWidth"), document.get("imageHeight"))
    draft = Draft(file.name, path if isinstance(path, str) else "", size, regions, stem=file.stem)
    if data and isinstance(data, str):
        draft.embedded = File(file.name, len(data), partial(_embedded_photo, file))
    yield draft


def _outline(shape: dict[str, Any], kind: object) -> list[Point]:
    points = points_from(shape.get("points"))
    if kind == "circle" and len(points) == 2:
        (x, y), radius = points[0], math.dist(*points)
        return [(x - radius, y - radius), (x + radius, y + radius)]
    return points


def _embedded_photo(file: File) -> IO[bytes]:
    """Read again when needed, so that a folder's photos are never all in memory."""
    data = load_json(file)["imageData"]
    try:
        return io.BytesIO(base64.b64decode(data))
    except ValueError as error:
        raise InputError("its “imageData” is not base64") from error
