"""Which annotators said what about each candidate label, as a sparse matrix in blocks."""

import numpy as np
from scipy import sparse

from predictor.agreement.arrays import Floats, Ints
from predictor.agreement.table import AnswerTable

_BLOCK = 500_000


class Evidence:
    """Links each candidate, an (item, label), to one kind of event for each answer to its item.

    A kind is (``person``, the candidate's ``label``, ``said``). What was said is the number of the
    whole answer, or else just whether it holds the label.
    """

    def __init__(self, table: AnswerTable, item: Ints, label: Ints, *, whole_answers: bool) -> None:
        shape = len(table.annotators), len(table.sets.labels), len(table.sets) + 1
        voters = table.answers_per_item[item]
        self._cuts = np.flatnonzero(np.diff(np.cumsum(voters) // _BLOCK)) + 1
        parts = []
        for at in np.split(np.arange(len(item)), self._cuts):
            ends = np.cumsum(voters[at])
            first_row = np.searchsorted(table.item, item[at])
            row = np.arange(ends[-1]) + np.repeat(first_row - ends + voters[at], voters[at])
            answer, asked = table.answer[row], np.repeat(label[at], voters[at])
            said = answer if whole_answers else table.sets.holds(answer, asked).astype(np.int8)
            keys = np.ravel_multi_index((table.annotator[row], asked, said), shape)
            own_kinds, kind = np.unique(keys, return_inverse=True)
            parts.append((own_kinds, kind.astype(np.int32), np.append(0, ends).astype(np.int32)))

        kinds = np.unique(np.concatenate([own_kinds for own_kinds, _, _ in parts]))
        self.person, self.label, self.said = np.unravel_index(kinds, shape)
        ones = np.ones(max(len(kind) for _, kind, _ in parts))  # shared, to save two thirds
        self._blocks = []
        for own_kinds, columns, starts in parts:
            columns[:] = np.searchsorted(kinds, own_kinds)[columns]
            size = len(starts) - 1, len(kinds)
            self._blocks.append(
                sparse.csr_array((ones[: len(columns)], columns, starts), shape=size)
            )

    def by_kind(self, of_candidates: Floats) -> Floats:
        """For each kind, the sum over the candidates it happened to."""
        total = np.zeros(len(self.person))
        for block, values in zip(self._blocks, np.split(of_candidates, self._cuts), strict=True):
            total += values @ block
        return total

    def by_candidate(self, of_kinds: Floats) -> Floats:
        """For each candidate, the sum over its events."""
        return np.concatenate([block @ of_kinds for block in self._blocks])
