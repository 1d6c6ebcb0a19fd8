"""Step 3: the order of a sentence's nouns, from the places that their hypernyms take in captions."""

import math
from dataclasses import replace
from itertools import permutations

from predictor.midge.adjectives import tell_apart
from predictor.midge.mentions import Context, Mention
from predictor.midge.prepositions import crowd_words, stated_word
from predictor.midge.statistics import shares
from predictor.midge.verbs import action_of

_SALIENCE_WEIGHT = 1.0
_EVIDENCE_BONUS = 8.0


def orders(group: list[Mention], context: Context) -> list[tuple[float, tuple[Mention, ...]]]:
    """The orders that begin with the best subject, each with its log-probability against the best."""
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
    for place, mention in enumerate(order if len(order) > 1 else ()):
        places = shares(context.statistics.counts(f"positions of {len(order)}", mention.noun.entry))
        score += math.log(places.get(str(place), 0) + 0.02)
    # What people or the input said of one order cannot be said of the other.
    if any(crowd_words(subject, o, context) or stated_word(subject, o, context) for o in order[1:]):
        score += _EVIDENCE_BONUS
    return score + bool(action_of(subject.members, context))


def _marked(order: tuple[Mention, ...], context: Context) -> tuple[Mention, ...]:
    """The second of a kind is "another", unless adjectives tell them apart."""
    return tuple(
        replace(mention, other=True)
        if any(
            e.noun == mention.noun and not tell_apart(e, mention, context) for e in order[:place]
        )
        else mention
        for place, mention in enumerate(order)
    )
