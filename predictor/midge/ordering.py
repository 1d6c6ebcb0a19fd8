"""Step 3: the order of a sentence's nouns, from their hypernyms' places in captions."""

import math
from dataclasses import replace
from itertools import permutations

from predictor.midge.adjectives import tell_apart
from predictor.midge.determiners import is_countable
from predictor.midge.mentions import Context, Mention
from predictor.midge.prepositions import crowd_words, stated_word
from predictor.midge.settings import is_scenery
from predictor.midge.statistics import shares
from predictor.midge.verbs import action_of

_SALIENCE_WEIGHT = 1.0
_SIZE_WEIGHT = 0.7
_SCENERY_FIRST = -8.0  # "people on a bicycle under the sky", never "the sky on a bicycle"
_EVIDENCE_BONUS = 20.0


def orders(group: list[Mention], context: Context) -> list[tuple[float, tuple[Mention, ...]]]:
    """The orders that begin with the best subject, each scored against the best."""
    scored = sorted(
        ((_score(order, context), order) for order in permutations(group)), key=lambda o: -o[0]
    )
    best, (subject, *_) = scored[0]
    return [
        (score - best, _marked(order, context)) for score, order in scored if order[0] is subject
    ]


def _score(order: tuple[Mention, ...], context: Context) -> float:
    subject = order[0]
    score = _SALIENCE_WEIGHT * math.log(subject.salience + 1e-9)
    if all(mention.boxes for mention in order):
        score += _SIZE_WEIGHT * math.log(sum(box.area for box in subject.boxes) + 1e-9)
    for place, mention in enumerate(order if len(order) > 1 else ()):
        places = shares(context.statistics.counts(f"positions of {len(order)}", mention.noun.entry))
        score += math.log(places.get(str(place), 0) + 0.02)
    nouns, statistics = [mention.noun.entry for mention in order], context.statistics
    depths = [is_scenery(statistics, n) * (2 - is_countable(statistics, n)) for n in nouns]
    score += _SCENERY_FIRST * (depths != sorted(depths))
    # What people or the input said of one order cannot be said of the other.
    if any(crowd_words(subject, o, context) or stated_word(subject, o, context) for o in order[1:]):
        score += _EVIDENCE_BONUS
    return score + bool(action_of(subject.members, context))


def _marked(order: tuple[Mention, ...], context: Context) -> tuple[Mention, ...]:
    """The second of a kind is "another", unless adjectives tell them apart."""
    marked = [order[0]]
    for mention in order[1:]:
        alike = (earlier for earlier in marked if earlier.noun == mention.noun)
        other = any(not tell_apart(earlier, mention, context) for earlier in alike)
        marked.append(
            replace(mention, subject=False, after_plural=len(order[0].members) > 1, other=other)
        )
    return tuple(marked)
