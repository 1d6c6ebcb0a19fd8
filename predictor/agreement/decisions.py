"""One answer for every item of a table, by any of the consensus rules."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from predictor.agreement.arrays import Ints
from predictor.agreement.consensus import ITEM_RULES, RULES, worded
from predictor.agreement.dawid_skene import dawid_skene
from predictor.agreement.table import AnswerTable, Key
from predictor.errors import InputError
from predictor.vocabulary import NONE

_CACHED = 50_000


class Consensus:
    """Each item's labels, best first. They are worked out when asked for, to keep memory flat."""

    def __init__(self, table: AnswerTable, rule: str = "majority") -> None:
        if rule not in RULES:
            raise InputError(f"There is no rule “{rule}”. Choose from: {', '.join(RULES)}.")
        self._table, self._rule = table.counted(), rule
        self._rows = _starts(self._table.item, len(table.items))
        self._decide = lru_cache(_CACHED)(self._decide_afresh)
        if rule == "weighted":
            self._weigh()

    def __iter__(self) -> Iterator[tuple[Key, tuple[str, ...]]]:
        """The items that have a counted answer, in the table's order."""
        for number in np.flatnonzero(self._table.answers_per_item).tolist():
            yield self._table.items[number], self._labels(number)

    def labels(self, item: Key) -> tuple[str, ...]:
        """Empty for an item with no counted answer."""
        number = self._numbers.get(item)
        return () if number is None else self._labels(number)

    def answers(self, item: Key) -> list[tuple[str, ...]]:
        """The counted answers that an item's labels rest on."""
        number = self._numbers.get(item)
        codes = () if number is None else self._answers(number)
        return [self._table.sets.words[code] for code in codes]

    def probabilities(self, item: Key) -> dict[str, float]:
        """Under ``weighted``, the chance that each ticked word holds; synonyms share theirs."""
        if self._rule != "weighted" or (number := self._numbers.get(item)) is None:
            return {}
        table, span = self._table, slice(*self._spans[number : number + 2])
        ticked = {word for code in self._answers(number) for word in table.sets.words[code]}
        return {
            word: round(probability, 6)
            for label, probability in zip(
                self._label[span], self._chance[span].tolist(), strict=True
            )
            for word in table.vocabulary.synonyms_of(self._meanings[label])
            if word in ticked
        }

    @cached_property
    def _numbers(self) -> dict[Key, int]:
        return {item: number for number, item in enumerate(self._table.items)}

    def _answers(self, number: int) -> tuple[int, ...]:
        codes = self._table.answer[self._rows[number] : self._rows[number + 1]]
        return tuple(sorted(codes.tolist()))

    def _labels(self, number: int) -> tuple[str, ...]:
        if self._rule != "weighted":
            return self._decide(self._answers(number), ())
        span = slice(self._spans[number], self._spans[number + 1])
        chosen = tuple(self._meanings[label] for label in self._label[span][self._kept[span]])
        if any(len(self._table.vocabulary.synonyms_of(word)) > 1 for word in chosen):
            return self._decide(self._answers(number), chosen)
        return chosen

    def _decide_afresh(self, codes: tuple[int, ...], chosen: Sequence[str]) -> tuple[str, ...]:
        answers = [self._table.sets.words[code] for code in codes]
        if chosen:
            return worded(chosen, answers, self._table.vocabulary)
        return ITEM_RULES[self._rule](answers, self._table.vocabulary)

    def _weigh(self) -> None:
        """Keep each item's likeliest label, and others that are likely or that everyone ticked."""
        merged = self._table.merged
        found = dawid_skene(merged)
        order = np.lexsort((found.label, -found.probability, found.item))
        item = found.item[order]
        self._meanings = merged.sets.labels
        self._label, self._chance = found.label[order], found.probability[order]
        self._spans = _starts(item, len(merged.items))
        best = self._spans[item]
        none = np.array([label == NONE for label in self._meanings], bool)[self._label]
        likely = (self._chance > 0.5) | (found.share[order] == 1)
        self._kept = (best == np.arange(len(item))) | (likely & ~none & ~none[best])


def _starts(item: Ints, items: int) -> Ints:
    return np.searchsorted(item, np.arange(items + 1))
