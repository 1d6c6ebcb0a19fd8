"""How often each preposition and label is used, and where subjects lie for each preposition."""

import numpy as np
from scipy import sparse

from annotator.reports.measuring.layout import Layout
from annotator.reports.review.stored import Json
from predictor.agreement.arrays import Floats, Ints
from predictor.agreement.table import AnswerTable

GRID = 12


def preposition_counts(table: AnswerTable) -> list[Json]:
    """Most ticked first."""
    counted = table.counted()
    unassisted, assisted = (
        np.bincount(counted.answer[keep], minlength=len(table.sets)) @ table.sets.members
        for keep in (~counted.assisted, counted.assisted)
    )
    return [
        {
            "preposition": table.sets.labels[word],
            "unassisted": int(unassisted[word]),
            "assisted": int(assisted[word]),
        }
        for word in np.lexsort((-assisted, -unassisted))
        if unassisted[word] + assisted[word]
    ]


def label_counts(layout: Layout) -> list[Json]:
    """Of the objects that are in a pair, commonest first."""
    counts = np.bincount(layout.label[layout.paired], minlength=len(layout.labels)).tolist()
    ranked = sorted(zip(layout.labels, counts, strict=True), key=lambda row: (-row[1], row[0]))
    return [{"label": label, "objects": count} for label, count in ranked if count]


def places(table: AnswerTable, layout: Layout) -> list[Json]:
    """For each preposition, its unassisted ticks by the cell of the subject's centre.

    The middle third of the grid is the object's box, and the rest runs to the photo's edges.
    """
    subject = layout.boxes[layout.subject[layout.place_of_item]]
    object_ = layout.boxes[layout.object[layout.place_of_item]]
    column, row = (
        _cell((subject[:, axis] + subject[:, axis + 2]) / 2, object_[:, axis], object_[:, axis + 2])
        for axis in (0, 1)
    )
    items = len(table.items)
    cells = sparse.csr_array(
        (np.ones(items), (row * GRID + column, np.arange(items))), shape=(GRID * GRID, items)
    )
    counts = (cells @ table.where(~table.assisted).counted().votes()).toarray().T.astype(int)
    ticks = counts.sum(axis=1)
    return [
        {
            "preposition": table.sets.labels[word],
            "ticks": int(ticks[word]),
            "counts": counts[word].reshape(GRID, GRID).tolist(),
        }
        for word in np.argsort(-ticks, kind="stable")[: np.count_nonzero(ticks)]
    ]


def _cell(centre: Floats, low: Floats, high: Floats) -> Ints:
    tiny = 1e-9
    thirds = np.select(
        [centre < low, centre > high],
        [centre / np.maximum(low, tiny), 2 + (centre - high) / np.maximum(1 - high, tiny)],
        1 + (centre - low) / (high - low) * (1 - tiny),
    )
    cells: Ints = np.clip(thirds * GRID / 3, 0, GRID - 1).astype(np.int64)
    return cells
