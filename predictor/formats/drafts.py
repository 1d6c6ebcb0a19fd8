"""What a reader finds out about one image, before its photo has been seen."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from predictor.errors import InputError
from predictor.formats.files import File
from predictor.formats.report import Report
from predictor.formats.values import number, sequence
from predictor.scene import Box, Pair, Region

Point = tuple[float, float]


class Record(NamedTuple):
    """An ordered pair from one of our exports, with what only a study keeps of it."""

    pair: Pair
    final: tuple[str, ...] = ()  # a reviewer's answer
    reviewer: str = ""
    rule: str = ""  # by which the consensus was reached


@dataclass(slots=True)
class Draft:
    source: str  # the annotation file
    reference: str  # the photo's name or path, as the annotation gives it
    size: tuple[int, int] | None = None  # as the annotation states it
    regions: list[Region] = field(default_factory=list)
    relative: bool = False  # boxes are fractions of the photo's width and height
    stem: str = ""  # of a file that describes one photo; it counts for more than the reference
    embedded: File | None = None  # a copy of the photo inside the annotation file
    records: list[Record] = field(default_factory=list)
    study: Mapping[str, Any] | None = None  # what a JSON export says of the study it came from


@contextmanager
def skipping(report: Report, file: str, place: str = "") -> Iterator[None]:
    """List a fault under ``skipped`` and carry on."""
    try:
        yield
    except InputError as error:
        report.skip(file, f"{place}: {error}" if place else error)


def enclosing(points: Iterable[Point]) -> Box:
    corners = list(points)
    if not corners:
        raise InputError("a shape has no points")
    xs, ys = zip(*corners, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def points_from(value: object) -> list[Point]:
    """Points written as ``[[x, y], ...]``."""
    points = [sequence(point, "a point") for point in sequence(value, "“points”")]
    if any(len(point) != 2 for point in points):
        raise InputError("a point is not [x, y]")
    return [(number(x, "a point's x"), number(y, "a point's y")) for x, y in points]


def rotated(box: Box, degrees: float, about: Point) -> Box:
    """The box that encloses a rectangle turned clockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x0, y0 = about
    return enclosing(
        (x0 + x * cos - y * sin, y0 + x * sin + y * cos)
        for x in (box.left - x0, box.right - x0)
        for y in (box.top - y0, box.bottom - y0)
    )


def ellipse(centre: Point, radii: Point, degrees: float = 0) -> Box:
    """The box that encloses an ellipse."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    (x, y), (a, b) = centre, radii
    across, down = math.hypot(a * cos, b * sin), math.hypot(a * sin, b * cos)
    return Box(x - across, y - down, x + across, y + down)
