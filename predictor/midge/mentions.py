"""A mention is what one noun phrase stands for: one object, or several of a kind."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from predictor.midge import geometry
from predictor.midge.evidence import Detection, Picture
from predictor.midge.nouns import Noun
from predictor.midge.options import Options, Predictor
from predictor.midge.statistics import Statistics
from predictor.scene import Box


@dataclass(frozen=True, eq=False)
class Mention:
    noun: Noun
    members: tuple[Detection, ...]  # largest first
    salience: float = 1.0  # the chance that a person would mention it
    subject: bool = True
    after_plural: bool = False
    other: bool = False  # its noun has been used already: "another dog"

    @cached_property
    def boxes(self) -> list[Box]:
        return [member.box for member in self.members if member.box]

    @property
    def shape(self) -> str:
        return geometry.shape(self.boxes[0]) if self.boxes else ""

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(member.id for member in self.members)


@dataclass(frozen=True, slots=True)
class Context:
    """What every step may consult."""

    picture: Picture
    options: Options
    statistics: Statistics
    predictor: Predictor | None = None
    # The prepositions between two sets of detections, which many trees ask for.
    choices: dict[Any, Any] = field(default_factory=dict)
