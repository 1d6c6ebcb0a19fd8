"""Drops detections that are weak or make no sense. A box that a person drew is never dropped."""

from collections.abc import Sequence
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
    witnesses = []
    for other in surer:
        other_noun = noun_for(statistics, other.label).entry
        if found.box and other.box and overlap(found.box, other.box) > _SAME_PLACE:
            taxonomy = statistics.taxonomy
            akin = noun and taxonomy.steps(noun, other_noun) <= _CLOSE_KIN
            animals = taxonomy.is_a(noun, "animal") and taxonomy.is_a(other_noun, "animal")
            if akin or animals or found.label == other.label:
                return f"a surer {other.label} is in the same place"
        if other.sureness >= _UNSURE and other_noun not in statistics.table("wordings"):
            witnesses.append(other_noun)
    doubtful = found.sureness < _UNSURE and witnesses
    if doubtful and all(_never_together(noun, witness, statistics) for witness in witnesses):
        return f"it is unsure, and captions do not put it with: {witnesses[0]}"
    return ""


def _never_together(first: str, second: str, statistics: Statistics) -> bool:
    """Whether two nouns are common enough to meet by chance, and still do not."""
    counts = statistics.nouns
    expected = counts.get(first, 0) * counts.get(second, 0) / statistics.captions
    seen = statistics.row("companions", statistics.taxonomy.pooled(first))
    return first != second and expected >= 3 and statistics.taxonomy.pooled(second) not in seen
