"""The call back to the vision system: which further detectors are worth running on an image."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from predictor.midge import links
from predictor.midge.adjectives import attribute_class, goes_with
from predictor.midge.evidence import Detection
from predictor.midge.mentions import Mention
from predictor.midge.nouns import noun_for
from predictor.midge.statistics import Row, Statistics, likely
from predictor.midge.words import AND, ATTRIBUTE_CLASSES

_MOST = {"object": 5, "action": 3, "attribute": 3}


class Suggestion(NamedTuple):
    kind: str  # "object", "action" or "attribute"
    label: str
    because: str  # the detected noun that captions use it with
    share: float  # of that noun's companions, verbs or adjectives


def further_detectors(
    mentions: Sequence[Mention], detections: Sequence[Detection], statistics: Statistics
) -> list[Suggestion]:
    taxonomy = statistics.taxonomy
    labels = {found.label for found in detections}
    seen = {sense for label in labels for sense in taxonomy.path(noun_for(statistics, label).entry)}
    best: defaultdict[str, dict[str, Suggestion]] = defaultdict(dict)
    for mention in mentions:
        lead = mention.members[0]
        for kind, row in _expected(statistics, mention.noun.entry).items():
            for label, share in row.items():
                known = (
                    taxonomy.path(label)[0] in seen
                    if kind == "object"
                    else label in lead.attributes or label in lead.actions
                )
                if not known and (label not in best[kind] or share > best[kind][label].share):
                    best[kind][label] = Suggestion(kind, label, mention.noun.words, round(share, 3))
    return [
        suggestion
        for kind, most in _MOST.items()
        for suggestion in heapq.nlargest(most, best[kind].values(), key=lambda s: s.share)
    ]


@lru_cache(maxsize=10_000)
def _expected(statistics: Statistics, noun: str) -> dict[str, Row]:
    if not noun:
        return {}
    pooled = statistics.taxonomy.pooled(noun)
    verbs, _ = links.words_after(statistics, noun)
    rows = {
        "object": {
            other: share
            for other, share in likely(statistics.counts("companions", pooled)).items()
            if other in statistics.table("before")
        },
        "action": {verb: share for verb, share in verbs.items() if verb.endswith("ing")},
        "attribute": {
            adjective: share
            for adjective, share in likely(statistics.counts("adjectives", noun)).items()
            if attribute_class(statistics, adjective) in ATTRIBUTE_CLASSES
            and AND not in adjective.split()
            and goes_with(statistics, adjective, noun)
            and pooled != "person"  # "little" and "tall" stand for age and build
        },
    }
    return {
        kind: dict(heapq.nlargest(10, row.items(), key=lambda item: (item[1], item[0])))
        for kind, row in rows.items()
    }
