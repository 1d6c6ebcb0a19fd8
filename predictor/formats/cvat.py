"""CVAT XML, for images and for video frames."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from predictor.formats.drafts import Draft, ellipse, enclosing, points_from, rotated, skipping
from predictor.formats.files import File
from predictor.formats.limits import MAX_PATH_LENGTH
from predictor.formats.report import Report
from predictor.formats.values import declared_size, number, optional_number, quoted, text
from predictor.scene import Box, Region


def recognises(root: Element) -> bool:
    return root.tag == "annotations"


def read(file: File, root: Element, report: Report) -> Iterator[Draft]:
    for place, image in enumerate(root.findall("image"), 1):
        with skipping(report, file.name, f"image {place}"):
            name = text(image.get("name"), "“name”", MAX_PATH_LENGTH)
            draft = Draft(file.name, name, declared_size(image.get("width"), image.get("height")))
            for shape in image:
                with skipping(report, file.name, f"a shape of {quoted(name)}"):
                    _add(draft, shape, shape.get("label"), report)
            yield draft
    yield from _frames(file, root, report)


def _frames(file: File, root: Element, report: Report) -> Iterator[Draft]:
    size = declared_size(*(root.findtext(f"meta//original_size/{s}") for s in ("width", "height")))
    frames: dict[str, Draft] = {}
    for place, track in enumerate(root.findall("track"), 1):
        for shape in track:
            if shape.get("outside") == "1":
                continue
            with skipping(report, file.name, f"track {place}"):
                name = f"frame_{round(number(shape.get('frame'), '“frame”')):06}"
                draft = frames.setdefault(name, Draft(file.name, name, size))
                _add(draft, shape, track.get("label"), report)
    return iter(frames.values())


def _add(draft: Draft, shape: Element, label: str | None, report: Report) -> None:
    if shape.tag == "tag":  # a label for the whole image
        return
    box = _box(shape)
    if box is None:
        report.count("not_boxes", draft.source)
        return
    score = (
        optional_number(shape.get("score"), "“score”") if shape.get("source") == "auto" else None
    )
    draft.regions.append(Region(text(label, "“label”"), box, score=score))
    if shape.tag != "box" or optional_number(shape.get("rotation"), "“rotation”"):
        report.count("enclosed", draft.source)


def _box(shape: Element) -> Box | None:
    def values(*names: str) -> list[float]:
        return [number(shape.get(name), f"“{name}”") for name in names]

    degrees = optional_number(shape.get("rotation"), "“rotation”") or 0
    match shape.tag:
        case "box":
            box = Box._make(values("xtl", "ytl", "xbr", "ybr"))
            return rotated(box, degrees, box.centre) if degrees else box
        case "polygon":
            points = [point.split(",") for point in shape.get("points", "").split(";") if point]
            return enclosing(points_from(points))
        case "ellipse":
            x, y, across, down = values("cx", "cy", "rx", "ry")
            return ellipse((x, y), (across, down), degrees)
        case "mask":
            left, top, width, height = values("left", "top", "width", "height")
            return Box(left, top, left + width, top + height)
    return None
