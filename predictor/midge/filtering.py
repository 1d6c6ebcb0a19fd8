"""Drops detections that are weak or make no sense. A box that a person drew is never dropped."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from predictor.detection import overlap
from predictor.midge.evidence import Detection
from predictor.midge.nouns import noun_for
from predictor.midge.statistics import Statistics

_UNSURE = 0.5
_SAME_PLACE = 0.7
_RIVALS = 10  # each detection is weighed against the surest few, so cost stays linear
_CLOSE_KIN = 5


class Dropped(NamedTuple):
    id: str
    label: str
    reason: str


def believable(
    detections: Sequence[Detection], min_confidence: float, statistics: Statistics
) -> tuple[list[Detection], list[Dropped]]:
    kept: list[Detection] = []
    dropped = []
    for found in sorted(detections, key=lambda found: (-found.sureness, -found.area, found.label)):
        reason = ""
        if found.sureness < min_confidence:
            reason = "its score is too low"
        elif found.confidence is not None:
            reason = _objection(found, kept[:_RIVALS], statistics)
        if reason:
            dropped.append(Dropped(found.id, found.label, reason))
        else:
            kept.append(found)
    return kept, dropped


def _objection(found: Detection, surer: list[Detection], statistics: Statistics) -> str:
    noun = noun_for(statistics, found.label).entry
    for other in _in_the_same_place(found, surer):
        other_noun = noun_for(statistics, other.label).entry
        if found.label == other.label or _look_alike(noun, other_noun, statistics):
            return f"a surer {other.label} is in the same place"
    if found.sureness >= _UNSURE:
        return ""
    sure = (noun_for(statistics, other.label).entry for other in surer if other.sureness >= _UNSURE)
    witnesses = [witness for witness in sure if witness not in statistics.table("wordings")]
    if witnesses and all(_never_together(noun, witness, statistics) for witness in witnesses):
        return f"it is unsure, and captions do not put it with: {witnesses[0]}"
    return ""


def _in_the_same_place(found: Detection, others: list[Detection]) -> Iterator[Detection]:
    if found.box:
        x, y = found.box.centre
        for other in others:
            box = other.box
            around = box and box.left < x < box.right and box.top < y < box.bottom  # a cheap test
            if box and around and overlap(found.box, box) > _SAME_PLACE:
                yield other


def _look_alike(first: str, second: str, statistics: Statistics) -> bool:
    taxonomy = statistics.taxonomy
    animals = taxonomy.is_a(first, "animal") and taxonomy.is_a(second, "animal")
    return animals or (bool(first) and taxonomy.steps(first, second) <= _CLOSE_KIN)


def _never_together(first: str, second: str, statistics: Statistics) -> bool:
    """Whether two nouns are common enough to meet by chance, and still do not."""
    counts = statistics.nouns
    expected = counts.get(first, 0) * counts.get(second, 0) / statistics.captions
    seen = statistics.row("companions", statistics.taxonomy.pooled(first))
    return first != second and expected >= 3 and statistics.taxonomy.pooled(second) not in seen
