"""Measures each object's colours from the photo's pixels."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image, Resampling, fromarray

from predictor.midge.evidence import Detection, Picture
from predictor.midge.nouns import noun_for
from predictor.midge.statistics import Statistics
from predictor.midge.words import COLOURS
from predictor.scene import Box

WORKING_SIDE = 200
# Of a shade between two names, the noun decides: a cat is orange where a dog is brown.
_BETWEEN = ("orange|brown", "red|brown", "red|pink", "white|gray", "black|brown", "yellow|brown")
_NAMES = ("", *sorted(COLOURS), *_BETWEEN)
_FEWEST_PIXELS = 200
_MOST_MEASURED = 30
_BACKDROP = 0.9
_LEVELS = 6  # of each channel, in the histograms that tell an object from its background

Floats = NDArray[np.float64]


def with_colours(picture: Picture, photo: Image, statistics: Statistics) -> Picture:
    """The picture with its larger objects' colours. ``photo`` is upright RGB, at any scale."""
    small = photo.copy()
    small.thumbnail((WORKING_SIDE, WORKING_SIDE), Resampling.BOX)
    pixels = np.asarray(small).astype(np.int64)
    if _is_monochrome(pixels):
        return replace(picture, monochrome=True)
    measure = _Measure(small, pixels, picture)
    largest = sorted(picture.detections, key=lambda found: -found.area)[:_MOST_MEASURED]
    background = measure.background([found.box for found in largest if found.box])
    # The sky fills most of the box of a thin thing, such as an airplane.
    sky = "blue" if background.get("blue", 0) > _BACKDROP else ""

    def measured(found: Detection) -> Detection:
        if found.box is None or found not in largest:
            return found
        clothed = statistics.taxonomy.is_a(noun_for(statistics, found.label).entry, "person")
        others = [other.box for other in largest if other.box and other.label != found.label]
        shares = measure.shares(found.box, others, clothed)
        return replace(found, colours={n: s for n, s in shares.items() if n != sky})

    return replace(
        picture, detections=tuple(map(measured, picture.detections)), background=background
    )


def _is_monochrome(pixels: NDArray[np.int64]) -> bool:
    """A photo without colour. A drawing in a few flat greys does show its objects' colours."""
    levels = np.bincount(pixels[..., 1].ravel() // 8, minlength=32) / pixels[..., 1].size
    return bool(
        (levels > 0.01).sum() > 10 and np.percentile(np.ptp(_channels(pixels), axis=0), 99.5) < 8
    )


def _channels(pixels: NDArray[np.int64]) -> NDArray[np.int64]:
    """Shape (3, pixels): NumPy reduces over a short last axis many times more slowly."""
    return np.ascontiguousarray(pixels.reshape(-1, 3).T)


class _Measure:
    def __init__(self, photo: Image, pixels: NDArray[np.int64], picture: Picture) -> None:
        self._scale = photo.width / picture.width, photo.height / picture.height
        hsv = np.asarray(fromarray(_balanced(pixels)).convert("HSV")) / 255
        hue, saturation, value = hsv[..., 0] * 360, hsv[..., 1], hsv[..., 2]
        self._names = _named(hue, saturation, value)
        self._skin = ((hue < 45) | (hue > 345)) & (saturation > 0.12) & (saturation < 0.7)
        self._bins = (pixels * _LEVELS // 256) @ np.array([_LEVELS**2, _LEVELS, 1])

    def shares(self, box: Box, others: list[Box], clothed: bool) -> dict[str, float]:
        window = self._window(box)
        rows, columns = self._bins[window].shape
        if rows * columns < _FEWEST_PIXELS:
            return {}
        y, x = np.linspace(0, 1, rows)[:, None], np.linspace(0, 1, columns)[None, :]
        middle, spread = (0.5, 0.27)
        if clothed:  # the chest: high in a standing figure, low in a portrait
            middle, spread = (0.35, 0.12) if rows > 1.8 * columns else (0.65, 0.2)
        weights = np.exp(-(((x - 0.5) / 0.25) ** 2 + ((y - middle) / spread) ** 2) / 2)
        whole = weights.sum()
        covered = np.zeros(self._bins.shape, dtype=bool)
        for other in others:
            if other.area < 1.5 * box.area:  # a much larger one is what the object stands before
                covered[self._window(other)] = True
        weights = weights * ~covered[window]
        if weights.sum() < 0.3 * whole:
            return {}
        weights = weights * self._foreground(window, weights)
        names = self._names[window]
        if clothed:  # bare skin names no colour, and brown clothes cannot be told from it
            names = np.where(self._skin[window] | (names == _NAMES.index("brown")), 0, names)
        return _shares(names, weights)

    def background(self, boxes: list[Box]) -> dict[str, float]:
        """The colours outside all boxes, from the middle of the largest down: what it is on."""
        weights = np.ones(self._names.shape)
        if boxes:
            weights[: max(round(boxes[0].centre[1] * self._scale[1]), 0)] = 0
        for box in boxes:
            weights[self._window(box)] = 0
        return _shares(self._names, weights) if weights.mean() > 0.03 else {}

    def _window(self, box: Box) -> tuple[slice, slice]:
        across, down = self._scale
        left, right = (max(round(side * across), 0) for side in (box.left, box.right))
        top, bottom = (max(round(side * down), 0) for side in (box.top, box.bottom))
        return slice(top, bottom), slice(left, right)

    def _foreground(self, window: tuple[slice, slice], weights: Floats) -> Floats:
        """For each pixel of the box, how much commoner its colour is inside than outside."""
        inside = self._bins[window]
        size = _LEVELS**3
        within = np.bincount(inside.ravel(), weights.ravel(), size) / weights.sum()
        around = np.bincount(self._bins.ravel(), minlength=size) - np.bincount(
            inside.ravel(), minlength=size
        )
        outside = around / max(around.sum(), 0.1 * self._bins.size)
        odds: Floats = (within / (within + outside + 1e-9))[inside] ** 2
        return odds


def _balanced(pixels: NDArray[np.int64]) -> NDArray[np.uint8]:
    """Takes out most of the light's tint, as the photo's brightest near-white parts show it."""
    channels = _channels(pixels)
    dimmest = channels.min(axis=0)
    light = channels.compress(dimmest >= np.percentile(dimmest, 97), axis=1).mean(axis=1) + 1
    if light.min() < 0.6 * light.max() or light.max() < 120:  # nothing here is meant to be white
        return pixels.astype(np.uint8)
    balanced: NDArray[np.uint8] = (
        (pixels * (light.max() / light) ** 0.6).clip(0, 255).astype(np.uint8)
    )
    return balanced


def _named(hue: Floats, saturation: Floats, value: Floats) -> NDArray[np.int64]:
    """Each pixel's place in ``_NAMES``. The first rule that holds decides."""
    cool = (hue > 170) & (hue < 290)  # daylight shade tints black and white things blue
    plain = saturation < np.where(cool, 0.25, 0.17)
    reddish = (hue < 14) | (hue >= 335)
    warm = (hue < 50) | reddish
    rules = [
        ("black", (value < 0.15) | ((value < 0.28) & (saturation < np.where(cool, 0.55, 0.3)))),
        ("white", plain & (value > 0.72)),
        ("white|gray", plain & (value > 0.55)),
        ("gray", plain & (value > 0.35) & (saturation < 0.12)),
        ("", plain),
        ("red", reddish & (saturation > 0.65) & (value > 0.45)),
        ("pink", (hue >= 305) & (hue < 335) & (value > 0.6)),
        ("red|pink", (hue >= 335) & (value > 0.6)),
        ("red|brown", reddish & (saturation > 0.5)),
        ("orange", (hue < 38) & (saturation > 0.8) & (value > 0.85)),
        ("orange|brown", (hue < 38) & (saturation > 0.45) & (value > 0.55)),
        ("yellow", (hue >= 42) & (hue < 68) & (saturation > 0.5) & (value > 0.6)),
        ("yellow|brown", (hue >= 38) & (hue < 68) & (saturation > 0.5) & (value > 0.5)),
        ("white", (hue < 68) & (saturation < 0.26) & (value > 0.75)),
        ("black|brown", warm & (value < 0.22)),
        ("brown", warm),
        ("", hue < 62),
        ("green", hue < 175),
        ("blue", hue < 255),
        ("purple", hue < 305),
    ]
    return np.select([holds for _, holds in rules], [_NAMES.index(name) for name, _ in rules])


def _shares(names: NDArray[np.int64], weights: Floats) -> dict[str, float]:
    totals = np.bincount(names.ravel(), weights.ravel(), len(_NAMES)) / (weights.sum() + 1e-12)
    return {
        name: float(share) for name, share in zip(_NAMES, totals, strict=True) if name and share
    }
