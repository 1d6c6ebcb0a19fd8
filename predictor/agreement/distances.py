"""Distances between answers, and their sums over many answers without visiting every pair.

Arrays here have the three distances on their first axis, in the order of ``DISTANCES``.
"""

from functools import cache
from math import comb

import numpy as np

from predictor.agreement.arrays import Floats, Ints, Numbers, cells, sums
from predictor.agreement.label_sets import LabelSets

DISTANCES = ("masi", "jaccard", "exact")
MASI, JACCARD, EXACT = range(3)

_SUBSET_BUDGET = 3_000_000  # subsets held at once
_LARGEST_BY_SUBSETS = 10  # past this, alternating sums lose precision
_BLOCK = 250_000
_CROWDED = 400  # distinct answers in one group


def between(sets: LabelSets, first: Ints, second: Ints) -> Floats:
    """(3, ...): the distances between sets; the arguments broadcast."""
    return 1 - _similarity(sets.sizes[first], sets.sizes[second], sets.shared(first, second))


def to_group(sets: LabelSets, group: Ints, answer: Ints, weight: Numbers | None = None) -> Floats:
    """(3, answers): each answer's summed distance to the weighted answers of its own group."""
    group, code, cell = cells(group, answer)
    count = np.bincount(cell, weight)
    total = np.zeros((len(DISTANCES), len(code)))
    sizes = np.bincount(group)
    for crowded in np.flatnonzero(sizes > _CROWDED):
        part = slice(*np.searchsorted(group, [crowded, crowded + 1]))
        total[:, part] = to_all(sets, code[part], count[part])

    # Cells are sorted by group, so stepping 1, 2, 3... ahead meets each pair in a group once.
    ahead = np.cumsum(sizes)[group] - np.arange(len(code)) - 1
    waiting = np.flatnonzero((ahead > 0) & (sizes[group] <= _CROWDED))
    for start in range(0, len(waiting), _BLOCK):
        first, step = waiting[start : start + _BLOCK], 1
        while len(first):
            second = first + step
            mine, theirs = count[first], count[second]
            for row, distance in zip(total, between(sets, code[first], code[second]), strict=True):
                row[first] += distance * theirs
                row[second] += distance * mine
            first, step = first[ahead[first] > step], step + 1
    return total[:, cell]


def to_all(sets: LabelSets, codes: Ints, count: Numbers) -> Floats:
    """(3, len(codes)): each distinct set's summed distance to all, of which it holds ``count``."""
    sizes = sets.sizes[codes]
    subsets = np.cumsum(np.bincount(sizes)[: _LARGEST_BY_SUBSETS + 1] << _sizes_up_to(sizes))
    small = sizes < np.searchsorted(subsets, _SUBSET_BUDGET)
    similar = np.zeros((len(DISTANCES), len(codes)))
    if small.any():
        similar[:, small] = _similarity_by_subsets(sets, codes[small], count[small])

    # Each large set meets every smaller or equal one directly, a block of equal sizes at a time.
    for size in np.unique(sizes[~small]):
        large = np.flatnonzero(sizes == size)
        for other_size in np.unique(sizes[sizes <= size]):
            others = np.flatnonzero(sizes == other_size)
            by_overlap = _similarity(size, other_size, np.arange(other_size + 1))
            for block in np.array_split(large, len(large) * len(others) // _BLOCK + 1):
                shared = sets.shared(codes[block, None], codes[others]).astype(np.intp)
                for row in (MASI, JACCARD):
                    values = by_overlap[row].take(shared)
                    similar[row, block] += values @ count[others]
                    if other_size < size:
                        similar[row, others] += count[block] @ values
    similar[EXACT] = count
    distance: Floats = np.maximum(count.sum() - similar, 0)
    return distance


def _sizes_up_to(sizes: Ints) -> Ints:
    return np.arange(min(int(sizes.max(initial=-1)), _LARGEST_BY_SUBSETS) + 1)


def _similarity(first: Numbers, second: Numbers, shared: Numbers) -> Floats:
    """From the two sizes and the overlap. MASI scales Jaccard by 1, 2/3 (subset) or 1/3."""
    jaccard = shared / (first + second - shared)
    in_second, in_first = shared == first, shared == second
    thirds = np.int8(1) + in_second + in_first
    return np.stack([jaccard * thirds / 3, jaccard, in_second & in_first])


def _similarity_by_subsets(sets: LabelSets, codes: Ints, count: Numbers) -> Floats:
    """Summed similarities in time linear in the number of sets.

    Two sets that share i labels share C(i, k) subsets of size k, and any function of i is a
    weighted sum of those binomials. So it is enough to count, for each subset, the answers of
    each size that contain it.
    """
    sizes = sets.sizes[codes]
    # A subset is known by the sum of its labels' random 64-bit tags.
    tags = np.random.default_rng(0).integers(2**64, size=len(sets.labels), dtype=np.uint64)
    blocks = {int(size): np.flatnonzero(sizes == size) for size in np.unique(sizes)}
    keys = [tags[sets.labels_of(codes[at], size)] @ _picks(size) for size, at in blocks.items()]
    names, flat = np.unique(np.concatenate([key.ravel() for key in keys]), return_inverse=True)
    parts = np.split(flat, np.cumsum([key.size for key in keys[:-1]], dtype=int))
    subsets = {
        size: part.reshape(-1, 2**size - 1) for size, part in zip(blocks, parts, strict=True)
    }

    similar = np.zeros((len(DISTANCES), len(codes)))
    for other_size, others in blocks.items():
        weights = np.repeat(count[others], 2**other_size - 1)
        holders = sums(subsets[other_size].ravel(), weights, len(names))
        for size, at in blocks.items():
            similar[:, at] += _subset_weights(size, other_size) @ holders[subsets[size]].T
    return similar


@cache
def _picks(size: int) -> Numbers:
    """(size, subsets): which members each non-empty subset takes."""
    return ((np.arange(1, 2**size) >> np.arange(size)[:, None]) & 1).astype(np.uint64)


@cache
def _subset_weights(size: int, other_size: int) -> Floats:
    """(3, subsets): the forward differences of similarity in the overlap, by subset size."""
    overlaps = range(min(size, other_size) + 1)
    similarity = _similarity(np.array(size), np.array(other_size), np.array(overlaps))
    differences = np.array(
        [[(-1) ** (k + i) * comb(k, i) for k in range(size + 1)] for i in overlaps]
    )
    weights: Floats = (similarity @ differences)[:, _picks(size).sum(axis=0)]
    return weights
