"""The distinct answers of a table, as sets of label numbers."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from predictor.agreement.arrays import Flags, Ints
from predictor.vocabulary import Vocabulary


class LabelSets:
    """``words[n]`` is set n. Labels stand in the vocabulary's order, then alphabetically."""

    def __init__(self, words: Sequence[tuple[str, ...]], vocabulary: Vocabulary) -> None:
        self.words = words
        used = {word for answer in words for word in answer}
        known = [word for word in vocabulary.choices if word in used]
        self.labels = (*known, *sorted(used.difference(known)))
        number = {label: n for n, label in enumerate(self.labels)}
        self.sizes: Ints = np.fromiter(map(len, words), np.int32, len(words))
        self._flat = np.fromiter((number[word] for answer in words for word in answer), np.int32)
        self._starts = np.concatenate([[0], np.cumsum(self.sizes)])

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def members(self) -> sparse.csr_array:
        """(sets, labels): 1 where the set holds the label."""
        entries = np.ones(len(self._flat)), self._flat.copy(), self._starts
        return sparse.csr_array(entries, shape=(len(self), len(self.labels)))

    def labels_of(self, codes: Ints, size: int) -> Ints:
        """(len(codes), size): the label numbers of sets that all have this size."""
        labels: Ints = self._flat[self._starts[codes][:, None] + np.arange(size)]
        return labels

    def holds(self, codes: Ints, labels: Ints) -> Flags:
        """Whether each set holds the label beside it."""
        bits = self._bits[labels // 64, codes] >> (labels % 64).astype(np.uint64)
        return (bits & np.uint64(1)).astype(bool)

    def shared(self, first: Ints, second: Ints) -> Ints:
        """How many labels two sets have in common; the arguments broadcast."""
        count = np.zeros(np.broadcast_shapes(first.shape, second.shape), np.int16)
        for bits in self._bits:
            count += np.bitwise_count(bits[first] & bits[second])
        return count

    @cached_property
    def _bits(self) -> NDArray[np.uint64]:
        """(words of 64 labels, sets)"""
        bits = np.zeros((len(self.labels) // 64 + 1, len(self)), np.uint64)
        owner = np.repeat(np.arange(len(self)), self.sizes)
        bit = np.uint64(1) << (self._flat % 64).astype(np.uint64)
        np.bitwise_or.at(bits, (self._flat // 64, owner), bit)
        return bits


def distinct_sets(
    answers: Sequence[Sequence[str]], vocabulary: Vocabulary
) -> tuple[LabelSets, Ints]:
    """The distinct sets among the answers, and each answer's number among them."""
    canonical = [tuple(sorted(set(answer))) for answer in answers]
    number = {words: n for n, words in enumerate(sorted(set(canonical)))}
    codes = np.fromiter((number[words] for words in canonical), np.int32, len(canonical))
    return LabelSets(list(number), vocabulary), codes
