"""Label Studio's JSON and JSON-MIN exports, whose coordinates are percentages."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from predictor.errors import InputError
from predictor.formats.drafts import Draft, ellipse, enclosing, points_from, rotated, skipping
from predictor.formats.files import File
from predictor.formats.limits import MAX_PATH_LENGTH
from predictor.formats.report import Report
from predictor.formats.values import declared_size, mapping, number, optional_number, sequence, text
from predictor.photos import SUFFIXES
from predictor.scene import Box, Region

LABEL_KEYS = ("rectanglelabels", "polygonlabels", "ellipselabels", "labels")
NOT_BOXES = ("keypoint", "brush", "bitmask", "vector")
Json = dict[str, Any]


def recognises(document: Any) -> bool:
    task = document[0] if isinstance(document, list) and document else document
    return isinstance(task, dict) and (
        (
            "data" in task
            and not task.keys().isdisjoint(("annotations", "completions", "predictions"))
        )
        or "annotation_id" in task
    )


def read(file: File, document: Any, report: Report) -> Iterator[Draft]:
    for place, value in enumerate(document if isinstance(document, list) else [document], 1):
        with skipping(report, file.name, f"task {place}"):
            task = mapping(value, "it")
            is_minimal = "data" not in task
            draft = Draft(
                file.name, _reference(task if is_minimal else mapping(task["data"], "“data”"))
            )
            _fill(
                draft,
                _minimal_results(task) if is_minimal else _results(task, file, report),
                report,
            )
            yield draft


def _reference(data: Json) -> str:
    """The path in a task's address. The address itself is never fetched."""
    addresses = {key: value for key, value in data.items() if isinstance(value, str)}
    paths = {
        key: unquote(address.partition("?d=")[2] or address.partition("?")[0])
        for key, address in addresses.items()
    }
    photos = (path for path in paths.values() if f".{path.rpartition('.')[2]}".lower() in SUFFIXES)
    path = paths.get("image") or next(photos, None) or next(iter(paths.values()), None)
    return text(path, "the photo's address", MAX_PATH_LENGTH)


def _results(task: Json, file: File, report: Report) -> list[Json]:
    """One annotation's shapes: the ground truth, else the latest, else a model's prediction."""
    listed = sequence(task.get("annotations") or task.get("completions"), "“annotations”")
    annotations = [mapping(annotation, "an annotation") for annotation in listed]
    standing = [annotation for annotation in annotations if not annotation.get("was_cancelled")]
    report.count("superseded", file.name, len(annotations) - bool(standing))
    predictions = [
        p for p in sequence(task.get("predictions"), "“predictions”") if isinstance(p, dict)
    ]
    chosen = max(
        reversed(standing or predictions),
        key=lambda one: (bool(one.get("ground_truth")), str(one.get("updated_at") or "")),
        default={},
    )
    results = [mapping(result, "a result") for result in sequence(chosen.get("result"), "“result”")]
    if standing:  # a person has accepted these boxes, whoever first drew them
        return [result | {"score": None} for result in results]
    return [
        result | {"score": result.get("score") or chosen.get("score") or 0} for result in results
    ]


def _minimal_results(task: Json) -> list[Json]:
    lists = (value for value in task.values() if isinstance(value, list))
    return [
        {**value, "value": value, "score": None}
        for values in lists
        for value in values
        if isinstance(value, dict)
    ]


def _fill(draft: Draft, results: list[Json], report: Report) -> None:
    # With separate <Rectangle> and <Labels> tags, one shape is several results with one id.
    shapes: dict[object, Json] = {}
    for place, result in enumerate(results):
        shape = shapes.setdefault(str(result["id"]) if result.get("id") else place, {})
        shape |= mapping(result.get("value") or {}, "“value”")
        shape |= {"type": f"{shape.get('type', '')} {result.get('type')}", "score": result["score"]}
        size = declared_size(result.get("original_width"), result.get("original_height"))
        draft.size = draft.size or size
    draft.relative = draft.size is None
    for shape in shapes.values():
        if any(kind in shape["type"] or f"{kind}labels" in shape for kind in NOT_BOXES):
            report.count("not_boxes", draft.source)
        elif "x" in shape or "points" in shape:
            labels = next((shape[key] for key in LABEL_KEYS if shape.get(key)), [None])
            label = text(sequence(labels, "a shape's labels")[0], "a shape's label")
            score = optional_number(shape["score"], "“score”")
            draft.regions.append(Region(label, _box(shape, draft.size), score=score))
            report.count(
                "enclosed", draft.source, "width" not in shape or bool(shape.get("rotation"))
            )


def _box(shape: Json, size: tuple[int, int] | None) -> Box:
    across, down = (side / 100 for side in size or (1, 1))

    def point(x: str, y: str) -> tuple[float, float]:
        return number(shape.get(x), f"“{x}”") * across, number(shape.get(y), f"“{y}”") * down

    if "points" in shape:
        return enclosing((x * across, y * down) for x, y in points_from(shape["points"]))
    degrees = optional_number(shape.get("rotation"), "“rotation”") or 0
    if degrees and not size:
        raise InputError("a rotated box needs “original_width” and “original_height”")
    if "radiusX" in shape:
        return ellipse(point("x", "y"), point("radiusX", "radiusY"), degrees)
    (left, top), (width, height) = point("x", "y"), point("width", "height")
    box = Box(left, top, left + width, top + height)
    return rotated(box, degrees, (left, top)) if degrees else box
