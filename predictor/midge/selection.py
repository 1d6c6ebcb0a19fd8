"""Step 8: ranks the finished trees."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from predictor.midge.noun_phrases import Scored
from predictor.midge.statistics import EDGE, Statistics
from predictor.midge.trees import Tree, spaced

_DISCOUNT = 0.75
# Trees this far below the likeliest, in log-probability, are not offered at all.
_MARGIN = 5.0


def ranked(found: Iterable[Scored], selection: str, statistics: Statistics) -> list[Tree]:
    """Best first, one tree for each string."""
    by_score = sorted(found, key=lambda scored: -scored.score)
    by_words: dict[tuple[str, ...], Tree] = {}
    for score, tree in by_score:
        if score >= by_score[0].score - _MARGIN:
            by_words.setdefault(tuple(word.text for word in tree.words()), tree)
    strings = list(by_words)
    if selection == "longest":
        strings.sort(key=lambda words: -len(spaced(words)))
    elif selection == "entropy":
        strings.sort(key=lambda words: cross_entropy(words, statistics))
    return [by_words[words] for words in strings]


def cross_entropy(words: Iterable[str], statistics: Statistics) -> float:
    """Bits a word, under a bigram model of the captions with absolute discounting."""
    pairs = list(pairwise([EDGE, *map(str.lower, words), EDGE]))
    return -sum(math.log2(_probability(statistics, *pair)) for pair in pairs) / len(pairs)


@lru_cache(maxsize=50_000)
def _probability(statistics: Statistics, first: str, second: str) -> float:
    totals = _word_counts(statistics)
    alone = (totals.get(second, 0) + 1) / (totals[""] + len(totals))
    row = statistics.row("bigrams", first)
    if not row:
        return alone
    return (max(row.get(second, 0) - _DISCOUNT, 0) + _DISCOUNT * len(row) * alone) / totals[first]


@lru_cache(maxsize=4)
def _word_counts(statistics: Statistics) -> dict[str, float]:
    """How often each word occurs; under "", all of them."""
    counts = {word: sum(row.values()) for word, row in statistics.table("bigrams").items()}
    return {**counts, "": sum(counts.values())}
