"""A richer description of two boxes than F1 to F6, for the stronger models."""

from dataclasses import replace

import numpy as np

from predictor.prepositions.arrays import Flags, Floats
from predictor.prepositions.features import areas, extents, measurements, offsets, overlaps
from predictor.prepositions.table import Table

GEOMETRY_WIDTH = 51
DIRECTION = slice(35, 37)  # the unit vector from the object to the subject


def geometry(table: Table) -> Floats:
    """(n, GEOMETRY_WIDTH). Heavy-tailed ratios are compressed.

    A scene and its mirror image differ only in the last column, so what is learned on one side
    holds on the other, yet "to the left of" can still be learned.
    """
    side = np.sign(offsets(table)[:, 0])
    table = _mirrored(table, side < 0)
    subject, object_, image = table.subjects, table.objects, table.sizes
    own, other = extents(subject), extents(object_)
    f1, f2, f3, f4, f5 = measurements(table).T
    offset, overlap = offsets(table), overlaps(table)
    shared = overlap.clip(min=0)
    shared_area = shared[:, 0] * shared[:, 1]
    hull = own + other - overlap
    direction = offset / (np.hypot(*offset.T)[:, None] + 1e-6)
    columns = [
        # Each box in the image.
        (np.hstack([subject, object_]) / np.tile(image, 4)).clip(-1, 2),
        np.log(np.hstack([own / image, other / image])).clip(-6, 1),
        np.log([own[:, 0] / own[:, 1], other[:, 0] / other[:, 1]]).T.clip(-3, 3),
        np.sqrt([f1, f2]).T.clip(max=2),
        (hull / image).clip(max=2),
        # Relative size.
        np.log(own / other).clip(-5, 5),
        np.log(f3).clip(-8, 8),
        # Overlap, or the gap.
        f5,
        shared_area / areas(subject),
        shared_area / areas(object_),
        shared_area / (areas(subject) + areas(object_) - shared_area),
        shared_area > 0,
        shared / own,
        shared / other,
        np.arcsinh(3 * overlap / np.minimum(own, other)),
        # From centre to centre.
        np.log(f4 + 0.05),
        (offset / image).clip(-2, 2),
        direction,
        np.arcsinh(2 * offset / own),
        np.arcsinh(2 * offset / other),
        (2 * np.abs(offset[:, 1]) / (own + other)[:, 1]).clip(max=5),
        # From edge to edge. The lower of two feet is usually the nearer one.
        np.arcsinh(10 * (subject - object_) / np.tile(hull, 2)),
        np.arcsinh(10 * (subject[:, 3] - object_[:, 1]) / hull[:, 1]),
        np.arcsinh(10 * (object_[:, 3] - subject[:, 1]) / hull[:, 1]),
        np.arcsinh(30 * (subject[:, 3] - object_[:, 3]) / image[:, 1]),
        table.names[:, 0] == table.names[:, 1],
        side,
    ]
    described = np.empty((len(table), GEOMETRY_WIDTH), np.float32)
    return np.concatenate([c[:, None] if c.ndim == 1 else c for c in columns], 1, described)


def spread(described: Floats) -> Floats:
    """Each column's standard deviation, kept away from zero."""
    deviations: Floats = described.std(axis=0) + np.float32(0.05)
    return deviations


def _mirrored(table: Table, rows: Flags) -> Table:
    def flipped(boxes: Floats) -> Floats:
        boxes = boxes.copy()
        boxes[rows, ::2] = table.sizes[rows, :1] - boxes[rows, 2::-2]
        return boxes

    return replace(table, subjects=flipped(table.subjects), objects=flipped(table.objects))
