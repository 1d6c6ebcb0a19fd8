"""Which of an image's objects are paired."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from predictor.scene import Region


@dataclass(frozen=True, slots=True)
class PairRules:
    objects_per_image: int | None = None  # only images with just so many objects, after the filters
    max_pairs_per_image: int | None = 10  # unordered pairs
    labels: Sequence[str] = ()  # only these; empty means all
    without_labels: Sequence[str] = ()
    min_size: float = 0  # pixels on a box's shorter side


def select_pairs(regions: Iterable[Region], rules: PairRules) -> list[tuple[Region, Region]]:
    """Unordered pairs of numbered objects, as (larger, smaller).

    All pairs among the k largest objects come before any pair with the next, so a cap of 10
    gives every pair of the five largest.
    """
    kept = pairable(regions, rules)
    if rules.objects_per_image not in (None, len(kept)):
        return []
    pairs = ((larger, smaller) for place, smaller in enumerate(kept) for larger in kept[:place])
    return list(islice(pairs, rules.max_pairs_per_image))


def pairable(regions: Iterable[Region], rules: PairRules) -> list[Region]:
    """The objects that pass the label and size filters, largest first."""
    wanted, unwanted = set(map(label_key, rules.labels)), set(map(label_key, rules.without_labels))
    return [
        region
        for region in sorted(regions, key=lambda region: region.number)
        if min(region.box.width, region.box.height) >= rules.min_size
        and not (wanted and label_key(region.label) not in wanted)
        and not (unwanted and label_key(region.label) in unwanted)
    ]


def label_key(label: str) -> str:
    """Filters ignore case and spacing: ``dining table`` finds ``diningtable``."""
    return "".join(label.casefold().replace("_", " ").replace("-", " ").split())
