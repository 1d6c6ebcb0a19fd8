"""Put a draft's boxes on its photo: turned, scaled, clipped, merged and numbered."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from predictor.errors import InputError
from predictor.formats.drafts import Draft, Record
from predictor.formats.limits import MAX_OBJECTS_PER_IMAGE
from predictor.formats.report import Report
from predictor.photos import Frame
from predictor.scene import Box, Region, Scene, numbered

NOMINAL_SIZE = 1000, 1000  # for fractions of a photo that is absent
ROUNDING = 0.01  # pixels; fractions written with six decimals overshoot the edge by less

Size = tuple[int, int]


def placed(name: str, draft: Draft, frame: Frame | None, report: Report) -> Scene:
    """The scene that an annotation describes. ``frame`` is None where the photo is absent."""
    _check_count(len(draft.regions))
    frame = frame or Frame(*_size_without_photo(draft))
    move = _mover(name, draft, frame, report)
    kept: dict[tuple[str, Box], Region] = {}
    for region in draft.regions:
        if box := _clipped(name, move(region.box), frame.size, report):
            twin = kept.get((region.label, box))
            report.count("merged", name, twin is not None)
            if twin is None or _trust(region) > _trust(twin):
                kept[region.label, box] = Region(region.label, box, 0, region.score)
    return Scene(name, frame.width, frame.height, numbered(kept.values()))


def placed_records(
    name: str, draft: Draft, frame: Frame | None, report: Report
) -> tuple[Scene, list[Record]]:
    """The scene of an export's pairs. Boxes keep their pixels, as the photo may be scaled."""
    size = draft.records[0].pair.width, draft.records[0].pair.height
    if frame and not _same_shape(size, frame.size):
        raise _misfit(size, frame)
    objects: dict[tuple[str, Box], Region] = {}
    for record in draft.records:
        for region in (record.pair.subject, record.pair.object):
            objects.setdefault((region.label, region.box), region)
    _check_count(len(objects))
    inside = {
        key: replace(region, box=box)
        for key, region in objects.items()
        if (box := _clipped(name, region.box, size, report))
    }
    final = {(region.label, region.box): region for region in _with_numbers(inside.values())}
    moved = {key: final[region.label, region.box] for key, region in inside.items()}
    records: dict[tuple[Region, Region], Record] = {}
    for listed in draft.records:
        pair = listed.pair
        subject, object_ = (moved.get((one.label, one.box)) for one in (pair.subject, pair.object))
        if not subject or not object_:
            continue  # counted with its dropped box
        record = listed._replace(pair=replace(pair, subject=subject, object=object_))
        if subject == object_:
            report.skip(draft.source, f"{name}: a pair has one object in both roles")
        elif (earlier := records.setdefault((subject, object_), record)).pair != record.pair:
            records[subject, object_] = joined = _joined(earlier, record)
            report.count("kept_answers", name, len({*pair.answers} - {*joined.pair.answers}))
    regions = tuple(sorted(final.values(), key=lambda region: region.number))
    return Scene(name, *size, regions), list(records.values())


def _joined(first: Record, second: Record) -> Record:
    """One pair listed twice, as when two exports are put together: every annotator once."""
    known = {answer.annotator for answer in first.pair.answers}
    more = (answer for answer in second.pair.answers if answer.annotator not in known)
    words = tuple(dict.fromkeys((*first.pair.prepositions, *second.pair.prepositions)))
    pair = replace(first.pair, prepositions=words, answers=(*first.pair.answers, *more))
    return (first if first.final or not second.final else second)._replace(pair=pair)


def _with_numbers(regions: Iterable[Region]) -> Iterable[Region]:
    """An export's own numbers, with the gaps left by unpaired objects; else fresh ones."""
    distinct = {(region.label, region.box): region for region in regions}.values()
    numbers = {region.number for region in distinct}
    is_sound = len(numbers) == len(distinct) and all(
        0 < n <= MAX_OBJECTS_PER_IMAGE for n in numbers
    )
    return distinct if is_sound else numbered(distinct)


def _check_count(count: int) -> None:
    if count > MAX_OBJECTS_PER_IMAGE:
        raise InputError(
            f"it has {count:,} objects, over the limit of {MAX_OBJECTS_PER_IMAGE:,} for an image"
        )


def _trust(region: Region) -> float:
    return float("inf") if region.score is None else region.score


def _size_without_photo(draft: Draft) -> Size:
    if draft.size or draft.relative or not draft.regions:
        return draft.size or NOMINAL_SIZE
    right, bottom = (max(region.box[side] for region in draft.regions) for side in (2, 3))
    return max(1, -int(-right // 1)), max(1, -int(-bottom // 1))


def _mover(name: str, draft: Draft, frame: Frame, report: Report) -> Callable[[Box], Box]:
    """From the annotation's coordinates to pixels of the upright photo."""
    stated = draft.size or frame.size
    if stated == frame.size or not draft.regions:
        sideways = False
    elif _same_shape(stated, frame.size) and stated != frame.stored_size:
        sideways = False
        report.count("rescaled", name, not draft.relative)
    elif _same_shape(stated, frame.stored_size):
        sideways = True
        report.count("turned", name)
        report.count("rescaled", name, stated != frame.stored_size and not draft.relative)
    elif stated[::-1] == frame.size and _only_fits_swapped(draft, frame):
        sideways, stated = False, frame.size
        report.count("size_corrected", name)
    else:
        raise _misfit(stated, frame)
    width, height = frame.stored_size if sideways else frame.size
    across, down = (width, height) if draft.relative else (width / stated[0], height / stated[1])

    def move(box: Box) -> Box:
        scaled = Box(box.left * across, box.top * down, box.right * across, box.bottom * down)
        return frame.turned(scaled) if sideways else scaled

    return move


def _only_fits_swapped(draft: Draft, frame: Frame) -> bool:
    """Whether the boxes prove the stated size wrong. If not, the photo may have been turned."""
    right, bottom = (max(region.box[side] for region in draft.regions) for side in (2, 3))
    fits_photo = right <= frame.width + 1 and bottom <= frame.height + 1
    return fits_photo and (right > frame.height + 1 or bottom > frame.width + 1)


def _same_shape(one: Size, other: Size) -> bool:
    """Whether one is the other resized, allowing for each side being rounded."""
    return abs(one[0] * other[1] - one[1] * other[0]) <= max(sum(one), sum(other))


def _misfit(stated: Size, frame: Frame) -> InputError:
    return InputError(
        f"the boxes were drawn on a photo of {stated[0]} × {stated[1]} pixels, but this one is "
        f"{frame.width} × {frame.height}; use the original photo, or correct the stated size"
    )


def _clipped(name: str, box: Box, size: Size, report: Report) -> Box | None:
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
