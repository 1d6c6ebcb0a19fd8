"""What a person can choose about an import."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.models import Study
from predictor.errors import InputError
from predictor.formats.limits import MAX_SIDE
from predictor.formats.names import check_format
from predictor.pairing import PairRules


@dataclass(frozen=True)
class ImportOptions:
    format: str | None = None  # None recognises it
    dry_run: bool = False
    labels: Sequence[str] = ()  # pair only these; empty means all
    without_labels: Sequence[str] = ()
    min_size: float = 0  # pixels on a box's shorter side

    def __post_init__(self) -> None:
        check_format(self.format)
        if not 0 <= self.min_size <= MAX_SIDE:
            raise InputError(f"The minimum size must be from 0 to {MAX_SIDE:,} pixels.")

    def pair_rules(self, study: Study) -> PairRules:
        return PairRules(
            study.objects_per_image,
            study.max_pairs_per_image,
            self.labels,
            self.without_labels,
            self.min_size,
        )


def split_labels(typed: str) -> list[str]:
    """Labels as a person types them: ``dog, dining table``."""
    return [label.strip() for label in typed.split(",") if label.strip()]
