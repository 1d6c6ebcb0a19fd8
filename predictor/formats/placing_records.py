"""Put an export's pairs on their photo: each object once, each ordered pair once."""

from collections.abc import Iterable
from dataclasses import replace

from predictor.formats.drafts import Draft, Record
from predictor.formats.limits import MAX_OBJECTS_PER_IMAGE
from predictor.formats.placing import check_count, clipped, misfit, same_shape
from predictor.formats.report import Report
from predictor.photos import Frame
from predictor.scene import Box, Region, Scene, numbered


def placed_records(
    name: str, draft: Draft, frame: Frame | None, report: Report
) -> tuple[Scene, list[Record]]:
    """The scene of an export's pairs. Boxes keep their pixels, as the photo may be scaled."""
    size = draft.records[0].pair.width, draft.records[0].pair.height
    if frame and not same_shape(size, frame.size):
        raise misfit(size, frame)
    objects: dict[tuple[str, Box], Region] = {}
    for record in draft.records:
        for region in (record.pair.subject, record.pair.object):
            objects.setdefault((region.label, region.box), region)
    check_count(len(objects))
    inside = {
        key: replace(region, box=box)
        for key, region in objects.items()
        if (box := clipped(name, region.box, size, report))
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
