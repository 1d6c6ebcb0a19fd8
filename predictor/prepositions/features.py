"""The six geometric features of Muscat and Belz (2015), section 3.2."""

from collections.abc import Sequence

import numpy as np

from predictor.prepositions.arrays import Floats, Integers
from predictor.prepositions.table import Table
from predictor.scene import Pair

SECTORS = "NSEW"


def paper_features(pairs: Sequence[Pair]) -> list[dict[str, float | str]]:
    """F1 to F6 of each pair, by name. F6 is "N", "S", "E" or "W"."""
    table = Table.of(pairs)
    rows = zip(measurements(table).tolist(), sectors(table).tolist(), strict=True)
    return [
        {"F1": f1, "F2": f2, "F3": f3, "F4": f4, "F5": f5, "F6": SECTORS[f6]}
        for (f1, f2, f3, f4, f5), f6 in rows
    ]


def measurements(table: Table) -> Floats:
    """F1 to F5: (n, 5)."""
    subject, object_ = areas(table.subjects), areas(table.objects)
    image = table.sizes[:, 0] * table.sizes[:, 1]
    distance = np.hypot(*offsets(table).T)
    return np.column_stack(
        [
            subject / image,
            object_ / image,
            subject / object_,
            2 * distance / (np.sqrt(subject) + np.sqrt(object_)),
            overlaps(table).clip(min=0).prod(axis=1) / np.minimum(subject, object_),
        ]
    )


def sectors(table: Table) -> Integers:
    """F6, as places in SECTORS. The diagonals count as N or S, and equal centres as N."""
    right, down = offsets(table).T
    places: Integers = np.where(np.abs(down) >= np.abs(right), down > 0, 2 + (right < 0))
    return places


def extents(boxes: Floats) -> Floats:
    """Width and height: (n, 2)."""
    return boxes[:, 2:] - boxes[:, :2]


def areas(boxes: Floats) -> Floats:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def centres(boxes: Floats) -> Floats:
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def offsets(table: Table) -> Floats:
    """From the object's centre to the subject's, rightward and downward: (n, 2)."""
    return centres(table.subjects) - centres(table.objects)


def overlaps(table: Table) -> Floats:
    """Shared width and height, negative where there is a gap: (n, 2)."""
    ends: Floats = np.minimum(table.subjects[:, 2:], table.objects[:, 2:])
    ends -= np.maximum(table.subjects[:, :2], table.objects[:, :2])
    return ends
