"""From placed sprites to pixels, and to the exact box of what shows of each."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from annotator.demo.art.pen import Pen, Shape, Sprite
from predictor.scene import Box

SIZE = (1050, 700)
_UNITS_ACROSS = 300
_OVERSAMPLING = 3  # Pillow draws hard edges; scaling down smooths them
_SHADOW = (50, 40, 70, 34)


class Placed(NamedTuple):
    sprite: Sprite
    x: float
    y: float
    size: float = 1
    flipped: bool = False
    grounded: bool = True  # casts a shadow where it stands


def paint(
    backdrop: Sprite, things: Sequence[Placed], chance: random.Random, *, mirrored: bool
) -> tuple[Image.Image, list[Box]]:
    """Later things hide earlier ones. Returns the picture, and a box for each thing."""
    pens = []
    for thing in (Placed(backdrop, 0, 0), *things):
        x = _UNITS_ACROSS - thing.x if mirrored else thing.x
        pens.append(Pen(chance, x, thing.y, thing.size, thing.flipped != mirrored))
        thing.sprite(pens[-1])

    picture = Image.new("RGB", (SIZE[0] * _OVERSAMPLING, SIZE[1] * _OVERSAMPLING))
    owners = Image.new("L", SIZE)  # for each pixel, the number of the thing that shows there
    for shape in pens[0].shapes:
        _draw(picture, shape, shape.colour)
    for thing, pen in zip(things, pens[1:], strict=True):
        if thing.grounded:
            _cast_shadow(picture, pen)
    shapes = [(shape, number) for number, pen in enumerate(pens) if number for shape in pen.shapes]
    for shape, number in sorted(shapes, key=lambda numbered: numbered[0].layer):
        _draw(picture, shape, shape.colour)
        _draw(owners, shape, number)
    boxes = [_box_of(owners, number) for number in range(1, len(pens))]
    return picture.reduce(_OVERSAMPLING), boxes


def _draw(image: Image.Image, shape: Shape, ink: str | int) -> None:
    draw, scale = ImageDraw.Draw(image), image.width / _UNITS_ACROSS
    points = [(x * scale, y * scale) for x, y in shape.points]
    if not shape.stroke:
        draw.polygon(points, ink)
        return
    width = round(shape.stroke * scale)
    draw.line(points, ink, width)
    for point in points:  # round caps and joints
        draw.circle(point, (width - 1) / 2, ink)


def _cast_shadow(picture: Image.Image, pen: Pen) -> None:
    low = [x for shape in pen.shapes for x, y in shape.points if y > pen.y - 14 * pen.size]
    margin, depth = 7 * pen.size, 3.2 * pen.size
    bounds = min(low) - margin, pen.y - depth, max(low) + margin, pen.y + depth
    scale = picture.width / _UNITS_ACROSS
    ImageDraw.Draw(picture, "RGBA").ellipse([edge * scale for edge in bounds], _SHADOW)


def _box_of(owners: Image.Image, number: int) -> Box:
    bounds = owners.point([value == number for value in range(256)]).getbbox()
    assert bounds, "a thing is hidden, or outside the picture"
    return Box(*bounds)
