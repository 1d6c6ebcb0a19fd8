"""Whether one person's answers to the two orders of a pair fit together."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from predictor.agreement.arrays import Ints, cells
from predictor.agreement.table import AnswerTable
from predictor.vocabulary import Vocabulary

# Two things can face each other, even where a study's own vocabulary forgets to say so.
_FACING = ("in front of", "devant")


class Verdict(IntEnum):
    CONTRADICT = 0  # "A above B" with "B above A", or with "B on A"
    NEUTRAL = 1
    FIT = 2  # "A on B" with "B under A"


class OrderCheck:
    """Judges two answers by the vocabulary's converses, which hold for synonyms too."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._meaning = vocabulary.meaning
        facing = [(word, word) for word in _FACING if word in vocabulary.prepositions]
        fits: defaultdict[str, set[str]] = defaultdict(set)
        for converse in (*vocabulary.converses, *facing):
            first, second = map(vocabulary.meaning, converse)
            fits[first].add(second)
            fits[second].add(first)
        self._fits = dict(fits)
        # One-way words that share a converse point the same way, so cannot hold in both orders.
        one_way = [word for word in fits if word not in fits[word]]
        self._clashes = {a: {b for b in one_way if fits[a] & fits[b]} - fits[a] for a in one_way}

    def verdict(self, one_order: Iterable[str], other_order: Iterable[str]) -> Verdict:
        """A contradiction outweighs any words that fit."""
        first, second = set(map(self._meaning, one_order)), set(map(self._meaning, other_order))
        if any(not second.isdisjoint(self._clashes.get(word, ())) for word in first):
            return Verdict.CONTRADICT
        if any(not second.isdisjoint(self._fits.get(word, ())) for word in first):
            return Verdict.FIT
        return Verdict.NEUTRAL


def verdict_counts(table: AnswerTable) -> Ints:
    """(annotators, verdicts): over the pairs that each annotator answered in both orders."""
    table = table.merged
    people = len(table.annotators)
    keys = table.item.astype(np.int64) * people + table.annotator  # ascending
    first = np.flatnonzero(table.reverse_of[table.item] > table.item)
    wanted = table.reverse_of[table.item[first]].astype(np.int64) * people + table.annotator[first]
    second = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    found = keys[second] == wanted
    first, second = first[found], second[found]

    check, words = OrderCheck(table.vocabulary), table.sets.words
    one, other, cell = cells(table.answer[first], table.answer[second])
    verdicts = [check.verdict(words[a], words[b]) for a, b in zip(one, other, strict=True)]
    counts = np.zeros((people, len(Verdict)), np.int64)
    np.add.at(counts, (table.annotator[first], np.array(verdicts, int)[cell]), 1)
    return counts
