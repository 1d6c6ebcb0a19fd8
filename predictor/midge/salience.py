"""What makes people mention an object: the features of the model learned from boxed captions."""

import math
from collections.abc import Sequence

from predictor.scene import Box

# An object this much smaller than the largest of its kind is background, and is not counted.
BACKGROUND_SHARE = 0.15
LARGEST_COUNT = 8


def features(groups: Sequence[Sequence[Box]], width: float, height: float) -> list[list[float]]:
    """One row for each label of an image, from that label's boxes."""
    areas = [max(sum(box.area for box in boxes), 1e-9) for boxes in groups]
    greatest = max(areas, default=1)
    rows = []
    for boxes, area in zip(groups, areas, strict=True):
        x, y = max(boxes, key=lambda box: box.area).centre
        rows.append(
            [
                math.log(min(max(area / (width * height), 1e-4), 1)),
                math.log(max(area / greatest, 1e-4)),
                min(math.hypot(x / width - 0.5, y / height - 0.5), 1),
                math.log(min(len(groups), LARGEST_COUNT)),
            ]
        )
    return rows


def foreground(boxes: Sequence[Box]) -> list[Box]:
    least = BACKGROUND_SHARE * max(box.area for box in boxes)
    return [box for box in boxes if box.area >= least]


def distance(boxes: Sequence[Box], width: float, height: float) -> str:
    return "near" if max(box.area for box in boxes) > 0.25 * width * height else "far"
