"""Collects the shapes of one sprite, placed in the picture."""

import math
import random
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]

_CURVE_STEPS = 14
_CIRCLE = [(math.cos(math.tau * n / 48), math.sin(math.tau * n / 48)) for n in range(48)]


class Shape(NamedTuple):
    colour: str
    points: list[Point]
    stroke: float  # the width of a line; 0 for a filled outline
    layer: int


@dataclass
class Pen:
    chance: random.Random
    x: float = 0
    y: float = 0
    size: float = 1
    flipped: bool = False
    layer: int = 0  # a container raises it for the side that hides its contents
    shapes: list[Shape] = field(default_factory=list)

    def pick(self, colours: Sequence[str]) -> str:
        return self.chance.choice(colours)

    def fill(self, colour: str, path: str) -> None:
        """Paths are SVG's, with only the commands M, L, Q and C."""
        for points in _flattened(path):
            self._add(colour, points)

    def line(self, colour: str, width: float, path: str) -> None:
        for points in _flattened(path):
            self._add(colour, points, width)

    def oval(self, colour: str, x: float, y: float, across: float, down: float = 0) -> None:
        self._add(colour, [(x + across * a, y + (down or across) * b) for a, b in _CIRCLE])

    def ring(self, colour: str, width: float, x: float, y: float, radius: float) -> None:
        self._add(
            colour, [(x + radius * a, y + radius * b) for a, b in _CIRCLE + _CIRCLE[:1]], width
        )

    def rect(
        self, colour: str, left: float, top: float, right: float, bottom: float, radius: float = 0
    ) -> None:
        left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
        corners = (right, bottom), (left, bottom), (left, top), (right, top)
        outline = [
            (x + radius * a, y + radius * b)
            for turn, (x, y) in enumerate(corners)
            for a, b in (_CIRCLE * 2)[12 * turn : 12 * turn + 13]
        ]
        self._add(colour, outline)

    def _add(self, colour: str, points: Iterable[Point], stroke: float = 0) -> None:
        across = -self.size if self.flipped else self.size
        placed = [(self.x + x * across, self.y + y * self.size) for x, y in points]
        self.shapes.append(Shape(colour, placed, stroke * self.size, self.layer))


Sprite = Callable[[Pen], None]


@cache
def _flattened(path: str) -> list[list[Point]]:
    runs: list[list[Point]] = []
    for command, arguments in re.findall(r"([MLQC])([^MLQC]+)", path):
        numbers = list(map(float, arguments.split()))
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "M":
            runs.append([])
        if command in "ML":
            runs[-1] += points
        else:
            controls = [runs[-1][-1], *points]
            runs[-1] += [_along(controls, (n + 1) / _CURVE_STEPS) for n in range(_CURVE_STEPS)]
    return runs


def _along(controls: list[Point], share: float) -> Point:
    """A point on a Bézier curve, by de Casteljau's method."""
    while len(controls) > 1:
        controls = [
            (x + (to_x - x) * share, y + (to_y - y) * share)
            for (x, y), (to_x, to_y) in pairwise(controls)
        ]
    return controls[0]
