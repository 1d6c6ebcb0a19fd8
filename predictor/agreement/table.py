"""Answers as integer-coded arrays: the one shape that every statistic reads."""

import math
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from predictor.agreement.arrays import Flags, Floats, Ints
from predictor.agreement.label_sets import LabelSets, distinct_sets
from predictor.errors import InputError
from predictor.vocabulary import Vocabulary, preset

MAX_LABELS = 2000

Key = str | int


class Row(NamedTuple):
    """One annotator's answer to one item."""

    item: Key
    annotator: Key
    labels: tuple[str, ...]  # empty is a missing answer
    image: Key | None = None  # items of one image are resampled together
    couple: Key | None = None  # shared by the two orders of a pair
    assisted: bool = False
    seconds: float | None = None
    excluded: bool = False  # scored for quality, counted nowhere


@dataclass(frozen=True, eq=False)
class AnswerTable:
    """One entry an answer, sorted by item and then annotator."""

    vocabulary: Vocabulary
    items: Sequence[Key]
    annotators: Sequence[Key]
    sets: LabelSets
    image_of: Ints  # (items,)
    reverse_of: Ints  # (items,): the other order's item, or -1
    item: Ints  # (answers,), as are all below; indexes ``items``
    annotator: Ints  # indexes ``annotators``
    answer: Ints  # indexes ``sets``
    assisted: Flags
    seconds: Floats  # NaN where unknown
    excluded: Flags

    def __len__(self) -> int:
        return len(self.item)

    def where(self, keep: Flags) -> "AnswerTable":
        """Some of the answers. Items, annotators and sets keep their numbers."""
        if keep.all():
            return self
        columns = ("item", "annotator", "answer", "assisted", "seconds", "excluded")
        return replace(self, **{name: getattr(self, name)[keep] for name in columns})

    def counted(self) -> "AnswerTable":
        return self.where(~self.excluded)

    def comparable(self) -> "AnswerTable":
        """The counted answers to items that have at least two."""
        counted = self.counted()
        return counted.where(counted.answers_per_item[counted.item] > 1)

    @cached_property
    def merged(self) -> "AnswerTable":
        """The same answers with each synonym set as one label."""
        return self.relabelled(self.vocabulary.meaning)

    def relabelled(self, rename: Callable[[str], str]) -> "AnswerTable":
        renamed = [tuple(map(rename, words)) for words in self.sets.words]
        sets, codes = distinct_sets(renamed, self.vocabulary)
        return replace(self, sets=sets, answer=codes[self.answer])

    @cached_property
    def answers_per_item(self) -> Ints:
        return np.bincount(self.item, minlength=len(self.items))

    def set_counts(self) -> sparse.csr_array:
        """(items, sets): how many gave each answer."""
        entries = np.ones(len(self)), (self.item, self.answer)
        return sparse.csr_array(entries, shape=(len(self.items), len(self.sets)))

    def votes(self) -> sparse.csr_array:
        """(items, labels): how many ticked each label."""
        votes: sparse.csr_array = self.set_counts() @ self.sets.members
        return votes


def build_table(rows: Iterable[Row], vocabulary: Vocabulary | None = None) -> AnswerTable:
    """Read the rows once, keeping only numbers. A row that is repeated exactly counts once."""
    vocabulary = vocabulary or preset()
    items: dict[Key, int] = {}
    annotators: dict[Key, int] = {}
    answers: dict[tuple[str, ...], int] = {}
    images: list[Key] = []
    unmatched: dict[Key, int] = {}
    reverse_of = array("i")
    codes, times = array("i"), array("f")
    for item, annotator, labels, image, couple, assisted, seconds, excluded in rows:
        if not labels:
            continue
        if (item_code := items.get(item)) is None:
            item_code = items[item] = len(items)
            images.append(item if image is None else image)
            reverse_of.append(-1 if couple is None else unmatched.pop(couple, -1))
            if reverse_of[-1] >= 0:
                reverse_of[reverse_of[-1]] = item_code
            elif couple is not None:
                unmatched[couple] = item_code
        annotator_code = annotators.setdefault(annotator, len(annotators))
        answer_code = answers.setdefault(labels, len(answers))
        codes.fromlist([item_code, annotator_code, answer_code, assisted, excluded])
        times.append(math.nan if seconds is None else seconds)

    sets, set_codes = distinct_sets(list(answers), vocabulary)
    if len(sets.labels) > MAX_LABELS:
        raise InputError(
            f"The answers use {len(sets.labels):,} different labels; the limit is {MAX_LABELS:,}."
        )
    columns = np.frombuffer(codes, np.intc).reshape(-1, 5).T
    names, name_codes = _in_order(list(annotators))
    order = np.argsort(columns[0].astype(np.int64) * len(names) + name_codes[columns[1]])
    table = AnswerTable(
        vocabulary,
        items=list(items),
        annotators=names,
        sets=sets,
        image_of=_in_order(images)[1],
        reverse_of=np.frombuffer(reverse_of, np.intc),
        item=columns[0][order],
        annotator=name_codes[columns[1][order]],
        answer=set_codes[columns[2][order]],
        assisted=columns[3][order].astype(bool),
        seconds=np.frombuffer(times, np.float32)[order],
        excluded=columns[4][order].astype(bool),
    )
    return _without_repeats(table)


def _in_order(keys: Sequence[Key]) -> tuple[list[Key], Ints]:
    """Number the keys in sorted order, so that the order of the rows changes no figure."""
    names = sorted(set(keys), key=lambda key: (len(text := str(key)), text))
    number = {name: n for n, name in enumerate(names)}
    return names, np.fromiter((number[key] for key in keys), np.int32, len(keys))


def _without_repeats(table: AnswerTable) -> AnswerTable:
    repeat = (np.diff(table.item, prepend=-1) == 0) & (np.diff(table.annotator, prepend=-1) == 0)
    for at in np.flatnonzero(repeat & (np.diff(table.answer, prepend=-1) != 0))[:1]:
        raise InputError(
            f"Annotator “{table.annotators[table.annotator[at]]}” has two different answers to "
            f"item “{table.items[table.item[at]]}”. Keep one, with all of its labels."
        )
    return table.where(~repeat)
