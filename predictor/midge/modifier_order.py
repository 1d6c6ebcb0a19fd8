"""Step 7: the order of adjectives, by an n-gram model of words and of attribute classes."""

import math
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise, permutations

from predictor.midge.adjectives import attribute_class
from predictor.midge.statistics import EDGE, Statistics

_CLASS_WEIGHT = 20  # a word's own bigrams outweigh its class's once it has this many


@lru_cache(maxsize=10_000)
def ordered(statistics: Statistics, adjectives: tuple[str, ...]) -> tuple[str, ...]:
    if len(adjectives) < 2:
        return adjectives
    return max(
        permutations(sorted(adjectives)),
        key=lambda order: sum(
            math.log(_probability(statistics, *pair)) for pair in pairwise([EDGE, *order, EDGE])
        ),
    )


def _probability(statistics: Statistics, first: str, second: str) -> float:
    """Up to a factor for ``second`` alone, which is the same in every order."""
    classes, totals = _class_bigrams(statistics)
    name = attribute_class(statistics, second)
    after_class = classes.get(attribute_class(statistics, first), Counter())
    by_class = (after_class[name] + 0.1) / (after_class.total() + 2)
    within = (sum(statistics.row("modifiers", second).values()) + 1) / (totals[name] + 1)
    if EDGE in (first, second):  # where a word stands depends on its company, not on itself
        return by_class * within
    after_word = statistics.row("modifiers", first)
    seen = sum(after_word.values())
    return (after_word.get(second, 0) + _CLASS_WEIGHT * by_class * within) / (seen + _CLASS_WEIGHT)


@lru_cache(maxsize=4)
def _class_bigrams(statistics: Statistics) -> tuple[dict[str, Counter[str]], Counter[str]]:
    bigrams: defaultdict[str, Counter[str]] = defaultdict(Counter)
    totals: Counter[str] = Counter()
    for first, row in statistics.table("modifiers").items():
        for second, count in row.items():
            name = attribute_class(statistics, second)
            bigrams[attribute_class(statistics, first)][name] += int(count)
            totals[name] += int(count)
    return dict(bigrams), totals
