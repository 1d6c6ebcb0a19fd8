"""Put a draft's boxes on its photo: turned, scaled, clipped, merged and numbered."""

import math
from collections.abc import Callable

from predictor.errors import InputError
from predictor.formats.drafts import Draft
from predictor.formats.limits import MAX_OBJECTS_PER_IMAGE
from predictor.formats.report import Report
from predictor.photos import Frame
from predictor.scene import Box, Region, Scene, numbered

NOMINAL_SIZE = 1000, 1000  # for fractions of a photo that is absent
ROUNDING = 0.01  # pixels; fractions written with six decimals overshoot the edge by less

Size = tuple[int, int]


def placed(name: str, draft: Draft, frame: Frame | None, report: Report) -> Scene:
    """The scene that an annotation describes. ``frame`` is None where the photo is absent."""
    check_count(len(draft.regions))
    frame = frame or Frame(*_size_without_photo(draft))
    move = _mover(name, draft, frame, report)
    kept: dict[tuple[str, Box], Region] = {}
    for region in draft.regions:
        if box := clipped(name, move(region.box), frame.size, report):
            twin = kept.get((region.label, box))
            report.count("merged", name, twin is not None)
            if twin is None or _trust(region) > _trust(twin):
                kept[region.label, box] = Region(region.label, box, 0, region.score)
    return Scene(name, frame.width, frame.height, numbered(kept.values()))


def check_count(count: int) -> None:
    if count > MAX_OBJECTS_PER_IMAGE:
        raise InputError(
            f"it has {count:,} objects, over the limit of {MAX_OBJECTS_PER_IMAGE:,} for an image"
        )


def _trust(region: Region) -> float:
    return float("inf") if region.score is None else region.score


def _size_without_photo(draft: Draft) -> Size:
    if draft.size or draft.relative or not draft.regions:
        return draft.size or NOMINAL_SIZE
    right, bottom = _extent(draft)
    return max(1, math.ceil(right)), max(1, math.ceil(bottom))


def _mover(name: str, draft: Draft, frame: Frame, report: Report) -> Callable[[Box], Box]:
    """From the annotation's coordinates to pixels of the upright photo."""
    stated = draft.size or frame.size
    if stated == frame.size or not draft.regions:
        sideways = False
    elif stated != frame.stored_size and _disproves(draft, stated, frame):
        sideways, stated = False, frame.size
        report.count("size_corrected", name)
    elif stated != frame.stored_size and same_shape(stated, frame.size):
        sideways = False
        report.count("rescaled", name, not draft.relative)
    elif same_shape(stated, frame.stored_size):
        sideways = True
        report.count("turned", name)
        report.count("rescaled", name, stated != frame.stored_size and not draft.relative)
    else:
        raise misfit(stated, frame)
    width, height = frame.stored_size if sideways else frame.size
    across, down = (width, height) if draft.relative else (width / stated[0], height / stated[1])

    def move(box: Box) -> Box:
        scaled = Box(box.left * across, box.top * down, box.right * across, box.bottom * down)
        return frame.turned(scaled) if sideways else scaled

    return move


def _disproves(draft: Draft, stated: Size, frame: Frame) -> bool:
    """Whether the boxes fit the photo, yet reach well beyond the size stated for it."""
    right, bottom = _extent(draft)
    fits_photo = right <= frame.width + 1 and bottom <= frame.height + 1
    return fits_photo and max(right / stated[0], bottom / stated[1]) > 1.2


def _extent(draft: Draft) -> tuple[float, float]:
    boxes = [region.box for region in draft.regions]
    return max(box.right for box in boxes), max(box.bottom for box in boxes)


def same_shape(one: Size, other: Size) -> bool:
    """Whether one is the other resized, allowing for each side being rounded."""
    return abs(one[0] * other[1] - one[1] * other[0]) <= max(sum(one), sum(other))


def misfit(stated: Size, frame: Frame) -> InputError:
    return InputError(
        f"the boxes were drawn on a photo of {stated[0]} × {stated[1]} pixels, but this one is "
        f"{frame.width} × {frame.height}; use the original photo, or correct the stated size"
    )


def clipped(name: str, box: Box, size: Size, report: Report) -> Box | None:
    inside = box.intersection(Box(0, 0, *size))
    tidy = Box._make([_tidy(side) for side in inside])
    if not tidy.area:
        report.count("dropped", name)
        return None
    if inside != box and any(abs(a - b) > ROUNDING for a, b in zip(inside, box, strict=True)):
        report.count("clipped", name)
    return tidy


def _tidy(side: float) -> float:
    """To a hundredth of a pixel, and whole where it is whole."""
    rounded = round(side, 2)
    return int(rounded) if rounded == int(rounded) else rounded
