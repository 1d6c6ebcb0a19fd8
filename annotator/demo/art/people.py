"""People, each with a look of their own."""

from annotator.demo.art.colours import BRIGHTS, INK, NAVY, PINK, WHITE, YELLOW, dark, mix
from annotator.demo.art.pen import Pen

_SKINS = ("#f7cfae", "#e5ac80", "#c0865c", "#96603f")
_HAIRS = ("#3b2c33", "#3b2c33", "#6b4230", "#b5592f", "#dba64a")
_TROUSERS = (NAVY, "#4a5568", "#476c93")


def person(pen: Pen) -> None:
    arms = "M -10 -57 L -14 -46 -14 -36", "M 10 -57 L 14 -46 14 -36"
    _figure(pen, ("M -4.6 -34 L -5 -5", "M 4.6 -34 L 5 -5"), ((-5, 0), (5, 0)), arms)


def waving_person(pen: Pen) -> None:
    arms = "M -10 -57 L -14 -46 -14 -36", "M 10 -57 L 20 -59 24 -70"
    _figure(pen, ("M -4.6 -34 L -6 -5", "M 4.6 -34 L 6 -5"), ((-6, 0), (6, 0)), arms)


def rider(pen: Pen) -> None:
    """Seated, with the seat 30 above the origin."""
    arms = "M 8 -57 L 17 -49 27 -47", "M -6 -56 L 5 -45 24 -44"
    _figure(pen, ("M -3 -33 L 12 -27 8 -10",), ((8, -5),), arms)


def _figure(
    pen: Pen, legs: tuple[str, ...], feet: tuple[tuple[int, int], ...], arms: tuple[str, str]
) -> None:
    skin, hair, shirt = pen.pick(_SKINS), pen.pick(_HAIRS), pen.pick((*BRIGHTS, YELLOW))
    cut = pen.pick(("short", "long", "bun", "curls"))
    if cut == "long":
        pen.rect(hair, -12.5, -87, 12.5, -59, 11)
    elif cut == "bun":
        pen.oval(hair, -2, -88, 5)
    elif cut == "curls":
        for x, y in ((-10, -76), (-8.5, -82), (-3, -86), (4, -86), (9, -82), (10, -76)):
            pen.oval(hair, x, y, 4.8)
    trousers = pen.pick(_TROUSERS)
    for leg, (x, y) in zip(legs, feet, strict=True):
        pen.line(trousers, 8, leg)
        pen.rect(INK, x - 4.2, y - 4.4, x + 6.5, y, 2.2)
    pen.line(skin, 5, "M 0 -67 L 0 -60")
    _arm(pen, arms[0], dark(shirt, 0.1), skin)
    pen.fill(
        shirt, "M -10.5 -32 L -11 -55 Q -11 -62 -3.5 -62 Q 0 -57 3.5 -62 Q 11 -62 11 -55 L 10.5 -32"
    )
    if pen.chance.random() < 0.5:
        pen.line(
            mix(shirt, WHITE, 0.75),
            1.8,
            "M -9.6 -51 L 9.6 -51 M -9.6 -45 L 9.6 -45 M -9.6 -39 L 9.6 -39",
        )
    _arm(pen, arms[1], dark(shirt, 0.1), skin)
    _head(pen, skin, hair)


def _arm(pen: Pen, path: str, sleeve: str, skin: str) -> None:
    pen.line(sleeve, 5.4, path)
    x, y = map(float, path.split()[-2:])
    pen.oval(skin, x, y, 3.2)


def _head(pen: Pen, skin: str, hair: str) -> None:
    pen.oval(skin, 0, -74, 10, 10.5)
    pen.fill(hair, "M -10.6 -73 C -14 -91 13 -91 10.6 -75 Q 6 -77 4 -81 Q -3 -76 -8 -77")
    for x in (-2.6, 4.8):
        pen.oval(INK, x, -73.4, 1.05, 1.3)
    for x in (-5, 6.8):
        pen.oval(mix(skin, PINK, 0.55), x, -70, 1.9, 1.3)
    pen.line(INK, 0.7, "M -1.4 -69.4 Q 1.2 -66.8 3.6 -69.4")
