"""What is known before a study starts: the opinion of a network trained on Visual Genome.

Its outputs serve only as features, so they help with any vocabulary in any language.
Saved models depend on them: a new background needs a new model format version.
"""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, cast

import numpy as np

from predictor.bundled import FIXTURES
from predictor.prepositions.arrays import Floats, Integers
from predictor.prepositions.geometry import geometry
from predictor.prepositions.table import Examples, Table, label_codes

if TYPE_CHECKING:
    from predictor.prepositions.network import Network

MODEL_PATH = FIXTURES / "prepositions" / "background.model"
IMAGES_PATH = FIXTURES / "prepositions" / "background-images.npy"
BACKGROUND_WIDTH = 26  # its 13 prepositions, for each order of the pair
_BY_CHANCE = 0.01  # of other images, far fewer share a fingerprint with one of its own

# Pascal VOC's and COCO's classes, by Visual Genome's nearest word.
_ALIASES = {
    "aeroplane": "airplane",
    "bicycle": "bike",
    "couch": "bed",
    "diningtable": "table",
    "motorbike": "motorcycle",
    "pottedplant": "plant",
    "sofa": "bed",
    "tv": "screen",
    "tv/monitor": "screen",
    "tvmonitor": "screen",
}


def may_consult(examples: Examples) -> bool:
    return examples.background and not has_seen(examples.image_names)


def describe(table: Table, with_background: bool) -> Floats:
    """Each pair's geometry, followed by the background's opinions if they are wanted."""
    if not with_background:
        return geometry(table)
    return np.concatenate([geometry(table), _opinions(table)], axis=1, dtype=np.float32)


def _opinions(table: Table) -> Floats:
    """(n, BACKGROUND_WIDTH): the roots of its probabilities for the pair and for its reverse."""
    network, codes = _background()

    def code(label: str) -> int:
        head = label.rpartition(" ")[2]
        forms = _ALIASES.get(label, label), head, head.removesuffix("s")
        return next((codes[form] for form in forms if form in codes), 0)

    table = replace(table, labels=label_codes(table.names, code))
    return np.sqrt(np.hstack([network.probabilities(t) for t in (table, table.reversed())]))


def has_seen(images: Iterable[str]) -> bool:
    """Whether it learned from these images, in which case it would give their answers away."""
    return bool(np.isin(fingerprints(images), np.load(IMAGES_PATH)).mean() > _BY_CHANCE)


def fingerprints(images: Iterable[str]) -> Integers:
    stems = (name.rpartition("/")[2].partition(".")[0] for name in images)
    return np.array([zlib.crc32(stem.encode()) for stem in stems], np.uint32)


@cache
def _background() -> tuple["Network", dict[str, int]]:
    from predictor.prepositions.files import load  # which imports every scorer, and so this

    model = load(MODEL_PATH)
    return cast("Network", model.scorer), {label: i for i, label in enumerate(model.labels, 1)}
