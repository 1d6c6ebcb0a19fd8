"""Alpha between each two annotators, on the items that both answered."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from predictor.agreement import distances
from predictor.agreement.alpha import NO_VARIETY, from_sums
from predictor.agreement.arrays import Floats, Ints, plain, sums
from predictor.agreement.table import AnswerTable, Key

MAX_PAIRS = 5000
MAX_ANNOTATORS = 3000
ONE_ITEM = "They share only one item."

_BATCH = 1_000_000  # answers looked at together


@dataclass(frozen=True)
class PairAlpha:
    first: Key
    second: Key
    items: int
    alpha: dict[str, float | None]
    undefined: str | None


def alpha_by_pair(table: AnswerTable, limit: int | None = MAX_PAIRS) -> tuple[list[PairAlpha], int]:
    """The ``limit`` pairs of annotators that share most items, and how many share any.

    With a limit, only the ``MAX_ANNOTATORS`` with most answers are paired.
    """
    table = table.comparable()
    workload = np.bincount(table.annotator, minlength=len(table.annotators))
    busiest = np.argsort(-workload, kind="stable")[: MAX_ANNOTATORS if limit else None]
    table = table.where(np.isin(table.annotator, busiest))
    # Set numbers are stored plus one, since a sparse matrix drops zeros.
    shape = len(table.annotators), len(table.items)
    said = sparse.csr_array((table.answer + 1, (table.annotator, table.item)), shape=shape)
    answered = said.sign()
    overlap = sparse.triu(answered @ answered.T, k=1).tocoo()
    order = np.lexsort((overlap.col, overlap.row, -overlap.data))[:limit]
    first, second, shared = overlap.row[order], overlap.col[order], overlap.data[order]

    batch = np.cumsum(workload[first] + workload[second]) // _BATCH
    values = np.empty((len(distances.DISTANCES), len(order)))
    for number in np.unique(batch):
        at = batch == number
        mine = _entries(said[first[at]].multiply(answered[second[at]]))
        theirs = _entries(said[second[at]].multiply(answered[first[at]]))
        values[:, at] = _alphas(table, mine, theirs, shared[at])
    values[:, shared == 1] = np.nan

    names = table.annotators
    pairs = [
        PairAlpha(
            names[a],
            names[b],
            items,
            dict(zip(distances.DISTANCES, map(plain, row), strict=True)),
            ONE_ITEM if items == 1 else NO_VARIETY if plain(row[0]) is None else None,
        )
        for a, b, items, row in zip(first, second, shared.tolist(), values.T.tolist(), strict=True)
    ]
    return pairs, overlap.nnz


def _entries(said: sparse.csr_array) -> Ints:
    said.sort_indices()
    return said.data.astype(np.int32) - 1


def _alphas(table: AnswerTable, mine: Ints, theirs: Ints, shared: Ints) -> Floats:
    pair = np.repeat(np.arange(len(shared)), shared)
    observed = 2 * sums(pair, distances.between(table.sets, mine, theirs), len(shared))
    both = np.tile(pair, 2)
    to_all = distances.to_group(table.sets, both, np.concatenate([mine, theirs]))
    return from_sums(observed, sums(both, to_all, len(shared)), 2 * shared)
