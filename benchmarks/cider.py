"""CIDEr-D (Vedantam et al. 2015) on lower-cased words without punctuation."""

import math
import re
from collections import Counter
from collections.abc import Sequence

ORDERS = (1, 2, 3, 4)
SIGMA = 6

Grams = Counter[tuple[str, ...]]


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", text.lower())


class Cider:
    """Weights come from the references of the whole set, one list for each image."""

    def __init__(self, references: Sequence[Sequence[str]]) -> None:
        self._images: Grams = Counter()
        for own in references:
            self._images.update({g for text in own for n in ORDERS for g in _grams(words(text), n)})
        self._log_size = math.log(len(references))
        self._references = [[self._vectors(text) for text in own] for own in references]

    def scores(self, texts: Sequence[str]) -> list[float]:
        return [self._score(text, own) for text, own in zip(texts, self._references, strict=True)]

    def _vectors(self, text: str) -> tuple[int, list[dict[tuple[str, ...], float]]]:
        tokens = words(text)
        return len(tokens), [
            {
                gram: count * (self._log_size - math.log(max(self._images[gram], 1)))
                for gram, count in _grams(tokens, n).items()
            }
            for n in ORDERS
        ]

    def _score(
        self, text: str, references: list[tuple[int, list[dict[tuple[str, ...], float]]]]
    ) -> float:
        length, ours = self._vectors(text)
        total = 0.0
        for their_length, theirs in references:
            penalty = math.exp(-((length - their_length) ** 2) / (2 * SIGMA**2))
            for a, b in zip(ours, theirs, strict=True):
                shared = sum(min(weight, b[g]) * b[g] for g, weight in a.items() if g in b)
                if shared:
                    total += penalty * shared / math.hypot(*a.values()) / math.hypot(*b.values())
        return 10 * total / len(ORDERS) / len(references)


def _grams(tokens: list[str], n: int) -> Grams:
    return Counter(tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1))
