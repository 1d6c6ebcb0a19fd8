"""What the user may choose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from predictor.errors import InputError
from predictor.scene import Pair

LENGTHS = {
    1: "The main noun alone",
    2: "The main noun with its modifiers",
    3: "One sentence",
    4: "All that people would mention",
    5: "Everything detected",
}
SELECTIONS = {
    "likeliest": "The likeliest tree",
    "longest": "The longest string",
    "entropy": "The lowest cross entropy",
}
AMOUNT_STYLES = {
    "auto": "As people write them",
    "exact": "Numerals: four chairs",
    "vague": "Vague: a few chairs",
    "bare": "Bare: chairs",
}


class Predictor(Protocol):
    def predict(
        self, pairs: Sequence[Pair], top: int | None = None
    ) -> Sequence[Sequence[tuple[str, float]]]: ...


@dataclass(frozen=True, slots=True)
class Options:
    guess: bool = False
    length: int = 4
    selection: str = "likeliest"
    amounts: str = "auto"
    min_confidence: float = 0.25
    keep_labels: bool = False  # "sofa" stays "sofa", though people write "couch"

    def __post_init__(self) -> None:
        for name, choices in (
            ("length", LENGTHS),
            ("selection", SELECTIONS),
            ("amounts", AMOUNT_STYLES),
        ):
            if getattr(self, name) not in choices:
                raise InputError(f"For {name}, choose from: {', '.join(map(str, choices))}.")
        if not 0 <= self.min_confidence <= 1:
            raise InputError("The least confidence must be from 0 to 1.")
