"""What a careful simulated annotator sees in two labelled boxes. Rules of thumb, not a model."""

import math

from predictor.scene import Pair, Region
from predictor.vocabulary import Vocabulary

_RIDERS = frozenset({"person", "cat", "dog", "bird", "bottle", "cup", "book", "potted plant"})
_SUPPORTS = frozenset(
    {"horse", "bicycle", "motorbike", "motorcycle", "sofa", "couch", "chair", "bed", "bench"}
    | {"table", "dining table", "diningtable"}
)
_CONTAINERS = frozenset({"car", "bus", "train", "boat", "aeroplane", "airplane", "truck", "box"})
_FRENCH = {
    "on": "sur",
    "above": "au-dessus de",
    "under": "sous",
    "below": "au-dessous de",
    "next to": "à côté de",
    "against": "contre",
    "near": "près de",
    "far from": "loin de",
    "in front of": "devant",
    "behind": "derrière",
    "beyond": "au-delà de",
    "opposite": "en face de",
    "in": "dans",
    "around": "autour de",
}


def aptness(pair: Pair, vocabulary: Vocabulary) -> dict[str, float]:
    """How well each plausible synonym set fits, from 0 to 1. Knows English and French words."""
    found: dict[str, float] = {}
    for english, apt in _relations(pair).items():
        for word in (english, _FRENCH[english]):
            if apt > 0.1 and word in vocabulary.prepositions:
                found[vocabulary.meaning(word)] = apt
    return found


def true_meanings(pair: Pair, vocabulary: Vocabulary) -> set[str]:
    """The synonym sets that a simulated annotator with no habits and no noise would tick."""
    apt = aptness(pair, vocabulary)
    needed = min(0.55, max(apt.values(), default=0))
    return {meaning for meaning, value in apt.items() if value >= needed}


def _relations(pair: Pair) -> dict[str, float]:
    a, b = pair.subject.box, pair.object.box
    shared = a.intersection(b)
    size = max((math.sqrt(a.area) + math.sqrt(b.area)) / 2, 1)
    gap = math.hypot(min(shared.width, 0), min(shared.height, 0)) / size
    stacked = _ramp(shared.width / max(min(a.width, b.width), 1), 0.1, 0.7)
    level = _ramp(shared.height / max(min(a.height, b.height), 1), 0.1, 0.7)
    higher = (b.centre[1] - a.centre[1]) / max((a.height + b.height) / 2, 1)
    nearer = (a.bottom - b.bottom) / pair.height  # feet lower in the photo are closer to us

    on, holds = _rests(pair.subject, pair.object), _rests(pair.object, pair.subject)
    inside, around = _inside(pair.subject, pair.object), _inside(pair.object, pair.subject)
    apart = 1 - max(on, holds, inside, around)
    above, below = stacked * _ramp(higher, 0.4, 1), stacked * _ramp(-higher, 0.4, 1)
    depth = apart * (1 - 0.7 * max(above, below))
    close = 1 - _ramp(gap, 0.2, 1.2)
    beside = apart * close * level * (1 - 0.7 * stacked)
    return {
        "on": on,
        "above": max(above, 0.45 * on),
        "under": max(holds, 0.6 * below),
        "below": max(below, 0.5 * holds),
        "next to": 0.95 * beside,
        "against": 0.4 * apart * _ramp(shared.area / size**2, 0, 0.2),
        "near": 0.75 * close * (0.3 + 0.7 * apart),
        "far from": _ramp(gap, 0.6, 1.6),
        "in front of": depth * _ramp(nearer, 0.02, 0.2),
        "behind": depth * _ramp(-nearer, 0.02, 0.2),
        "beyond": 0.45 * depth * _ramp(-nearer, 0.1, 0.35),
        "opposite": 0.4 * beside * (pair.subject.label == pair.object.label),
        "in": inside,
        "around": 0.8 * around,
    }


def _rests(top: Region, base: Region) -> float:
    if top.label not in _RIDERS or base.label not in _SUPPORTS:
        return 0
    higher = (base.box.centre[1] - top.box.centre[1]) / max(base.box.height, 1)
    return _ramp(_covered(top, base), 0.1, 0.35) * _ramp(higher, -0.25, 0.05)


def _inside(content: Region, container: Region) -> float:
    if content.label not in _RIDERS or container.label not in _CONTAINERS:
        return 0
    return _ramp(_covered(content, container), 0.75, 0.98)


def _covered(region: Region, by: Region) -> float:
    return region.box.intersection(by.box).area / max(region.box.area, 1)


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0), 1)
