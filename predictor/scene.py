"""The shapes that all code shares: boxes, regions, scenes, pairs and answers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple


class Box(NamedTuple):
    """Pixels of the upright image, counted from 0."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def intersection(self, other: "Box") -> "Box":
        """The shared part; its area is 0 where the boxes do not meet."""
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )


@dataclass(frozen=True, slots=True)
class Region:
    """A labelled object in an image."""

    label: str
    box: Box
    number: int = 0  # from 1, by falling area; 0 where unknown
    score: float | None = None  # a detector's confidence; None where a person drew the box


@dataclass(frozen=True, slots=True)
class Scene:
    """An image and its objects."""

    image: str
    width: int
    height: int
    regions: tuple[Region, ...] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    """What one annotator ticked for one ordered pair."""

    annotator: str
    prepositions: tuple[str, ...]
    suggested: tuple[str, ...] = ()  # what they were shown; empty means unassisted
    seconds: float | None = None
    best: str | None = None
    control: bool = False  # suggestions existed and were held back at random
    late: bool = False
    excluded: bool = False
    simulated: bool = False


@dataclass(frozen=True, slots=True)
class Pair:
    """An ordered pair: "the subject is ___ the object"."""

    image: str
    width: int
    height: int
    subject: Region
    object: Region
    prepositions: tuple[str, ...] = ()  # the consensus, best first
    answers: tuple[Answer, ...] = ()


def numbered(regions: Iterable[Region]) -> tuple[Region, ...]:
    """Number objects by falling area; ties go by position, so file order never matters."""
    ordered = sorted(regions, key=lambda region: (-region.box.area, region.box, region.label))
    return tuple(replace(region, number=number) for number, region in enumerate(ordered, 1))
