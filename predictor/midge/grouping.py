"""Step 2: which objects to mention, which as a plural, and which in one sentence."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from predictor.midge import geometry, salience
from predictor.midge.adjectives import tell_apart
from predictor.midge.evidence import Detection
from predictor.midge.mentions import Context, Mention
from predictor.midge.nouns import Noun, noun_for
from predictor.midge.prepositions import crowd_words
from predictor.midge.settings import is_scenery
from predictor.midge.statistics import Statistics, shares
from predictor.midge.verbs import action_of
from predictor.scene import Box

NOUNS_A_SENTENCE = 3
_MOST_NOUNS = {1: 1, 2: 1, 3: 3, 4: 9, 5: 60}
# The chance of mention that earns a place as the second noun, the third, and any later one.
_WORTH_MENTIONING = (0.03, 0.12, 0.2)
_SCENERY = 0.19  # enough for a place in the first sentence, and no later one
_NEVER_BACKGROUND = 0.1  # of the photo


def sentences(detections: Sequence[Detection], context: Context) -> list[list[Mention]]:
    """The mentions of each sentence, the most salient first."""
    length = context.options.length
    answered = {id_ for pair in context.picture.crowd for id_ in pair}
    ranked = sorted(_kinds(detections, answered, context), key=lambda kind: -kind.salience)
    chosen = [
        kind
        for place, kind in enumerate(ranked[: _MOST_NOUNS[length]])
        if place == 0
        or length == 5
        or kind.salience >= _WORTH_MENTIONING[min(place, len(_WORTH_MENTIONING)) - 1]
        or (place < NOUNS_A_SENTENCE and answered.intersection(kind.ids))
    ]
    groups = []
    while chosen:
        size = math.ceil(len(chosen) / math.ceil(len(chosen) / NOUNS_A_SENTENCE))
        lead, *rest = chosen
        partners = sorted(rest, key=lambda other: -_affinity(lead, other, context))[: size - 1]
        groups.append(_told_apart([lead, *partners], context) if length > 2 else [lead])
        chosen = [kind for kind in rest if kind not in partners]
    return groups


def _kinds(detections: Sequence[Detection], answered: set[str], context: Context) -> list[Mention]:
    picture, statistics = context.picture, context.statistics
    by_noun: defaultdict[Noun, list[Detection]] = defaultdict(list)
    for found in sorted(detections, key=lambda found: (-found.area, found.label, found.id)):
        by_noun[noun_for(statistics, found.label, context.options.keep_labels)].append(found)
    frame = Box(0, 0, picture.width, picture.height)
    boxes = [[found.box or frame for found in members] for members in by_noun.values()]
    rows = salience.features(boxes, picture.width, picture.height)
    counting_all = context.options.length == 5 or context.options.amounts == "exact"
    kinds = []
    for (noun, members), row in zip(by_noun.items(), rows, strict=True):
        least = 0 if counting_all else salience.BACKGROUND_SHARE * members[0].area
        least = min(least, _NEVER_BACKGROUND * frame.area)
        counted = tuple(m for m in members if m.area >= least or m.id in answered or m.actions)
        chance = _chance_of_mention(statistics, noun.entry, row)
        if is_scenery(statistics, noun.entry):  # its box is large, and says little of its worth
            chance = min(chance, _SCENERY)
        sureness = max(member.sureness for member in members)
        kinds.append(Mention(noun, counted, chance * sureness))
    return kinds


def _chance_of_mention(statistics: Statistics, noun: str, row: list[float]) -> float:
    model = statistics.mention_model
    if model is None:  # captions without boxes: size alone decides
        return math.exp(row[1] / 2)
    odds = model["intercept"] + _bias(statistics, noun)
    odds += sum(weight * value for weight, value in zip(model["weights"], row, strict=True))
    return 1 / (1 + math.exp(-odds))


@lru_cache(maxsize=10_000)
def _bias(statistics: Statistics, noun: str) -> float:
    """How readily people mention the noun, or the labels that are its nearest kin."""
    labels = (statistics.mention_model or {})["labels"]
    path = statistics.taxonomy.path
    for sense in path(noun):
        if kin := [bias for label, bias in labels.items() if sense in path(label)]:
            return fmean(kin)
    return 0.0


def _affinity(first: Mention, second: Mention, context: Context) -> float:
    """Things share a sentence if they are close, often named together, or related by the crowd."""
    pooled = context.statistics.taxonomy.pooled
    together = shares(context.statistics.row("companions", pooled(first.noun.entry)))
    score = second.salience + 5 * together.get(pooled(second.noun.entry), 0)
    if first.boxes and second.boxes:
        score -= geometry.gap(first.boxes[0], second.boxes[0])
    return score + bool(crowd_words(first, second, context))


def _told_apart(group: list[Mention], context: Context) -> list[Mention]:
    """Splits one plural in two, where there is room and something to say of each part."""
    for place, kind in enumerate(group if len(group) < NOUNS_A_SENTENCE else ()):
        if len(kind.members) < 2:
            continue
        actions = [action_of((member,), context) for member in kind.members]
        action = next(filter(None, actions), None)
        acting = tuple(m for m, own in zip(kind.members, actions, strict=True) if own == action)
        first = replace(kind, members=acting if acting != kind.members else acting[:1])
        second = replace(kind, members=tuple(m for m in kind.members if m not in first.members))
        two = len(kind.members) == 2
        contrasted = two and tell_apart(first, second, context)
        related = (
            two
            and len(group) == 1
            and any(crowd_words(a, b, context) for a, b in ((first, second), (second, first)))
        )
        if contrasted or related or acting != kind.members:
            return [*group[:place], first, second, *group[place + 1 :]]
    return group
