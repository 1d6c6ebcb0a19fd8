"""Animals."""

from annotator.demo.art.colours import (
    BLUE,
    CREAM,
    INK,
    ORANGE,
    PINK,
    RED,
    TEAL,
    WHITE,
    YELLOW,
    dark,
    light,
)
from annotator.demo.art.pen import Pen


def _eye(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.oval(INK, x, y, radius, radius * 1.15)
    pen.oval(WHITE, x + radius * 0.3, y - radius * 0.4, radius * 0.36)


def cat(pen: Pen) -> None:
    fur = pen.pick((ORANGE, ORANGE, "#8f93a5", "#c9976b"))
    stripe = dark(fur, 0.25)
    pen.line(dark(fur, 0.1), 4.6, "M -9 -3 C -24 -2 -25 -12 -21 -18 Q -18 -23 -21 -27")
    pen.fill(fur, "M -8 -28 C -15 -18 -18 0 -9 0 L 9 0 C 18 0 15 -18 8 -28")
    pen.oval(CREAM, 0, -15, 6, 9)
    pen.line(stripe, 1.3, "M -12.5 -14 L -9.5 -13 M -13.5 -9 L -10 -8.5 M 12.5 -14 L 9.5 -13")
    pen.line(stripe, 1.3, "M 13.5 -9 L 10 -8.5")
    for side in (-1, 1):
        pen.oval(WHITE, side * 4.4, -2.2, 3.8, 2.4)
        pen.fill(
            fur,
            f"M {side * 13} -35 Q {side * 14} -45 {side * 12} -49 Q {side * 7} -47 {side * 2} -42",
        )
        pen.fill(PINK, f"M {side * 11} -39 L {side * 11} -46 {side * 5.5} -42")
    pen.oval(fur, 0, -33, 14, 11)
    pen.line(stripe, 1.3, "M 0 -43 L 0 -39.5 M -3.4 -42.6 L -3 -40 M 3.4 -42.6 L 3 -40")
    pen.oval(CREAM, 0, -28, 5.6, 4)
    for side in (-1, 1):
        _eye(pen, side * 5.8, -33.5, 1.8)
        pen.line(INK, 0.5, f"M 0 -29.5 Q {side} -26.5 {side * 3} -28")
        pen.line(
            INK, 0.35, f"M {side * 8} -30 L {side * 17} -31.5 M {side * 8} -28.5 L {side * 17} -27"
        )
    pen.fill("#e0707a", "M -1.7 -31.2 L 1.7 -31.2 0 -29.2")


def dog(pen: Pen) -> None:
    fur, patch = pen.pick(("#d99a5b", "#b9805a", "#e6bd80")), "#6f4a3a"
    pen.line(fur, 4, "M -20 -26 Q -29 -29 -28 -39")
    pen.line(dark(fur), 5.5, "M -10 -18 L -9 -2.8 -7.5 -2.8 M 15 -18 L 16 -2.8 17.5 -2.8")
    pen.line(fur, 6, "M -17 -20 L -19 -3 -17.5 -3 M 8 -20 L 7.5 -3")
    pen.rect(fur, -23, -31, 20, -12, 9)
    pen.fill(patch, "M -13 -31 C -14 -19 2 -19 1 -31")
    for x in (-17.5, 8.5):
        pen.oval(CREAM, x, -2.3, 4.2, 2.4)
    pen.line(fur, 13, "M 12 -24 L 17 -36")
    pen.oval(CREAM, 16.5, -21, 4, 6)
    pen.line(pen.pick((RED, TEAL, BLUE)), 2.6, "M 8.5 -31 Q 14 -26.5 21 -28")
    pen.oval(YELLOW, 18, -25.5, 1.8)
    pen.oval(fur, 18, -40, 11, 10)
    pen.oval("#ea7b83", 28, -31.5, 2.2, 3.2)
    pen.rect(CREAM, 20, -41, 35, -32, 4.5)
    pen.oval(INK, 34, -39, 2.5, 2)
    pen.line(INK, 0.6, "M 23.5 -35.5 Q 26 -33 30.5 -34.2")
    _eye(pen, 21.5, -43.2, 1.7)
    pen.fill(patch, "M 14 -50 C 5 -50 3 -34 9 -32 C 15 -31 18 -46 14 -50")


def bird(pen: Pen) -> None:
    feathers = pen.pick((BLUE, RED, TEAL))
    pen.line(dark(ORANGE), 0.9, "M -1 -6 L -1.5 -0.5 1 -0.5 M 3 -6 L 3 -0.5 5.5 -0.5")
    pen.fill(dark(feathers), "M -5 -13 L -17 -17 Q -17 -11 -5 -7")
    pen.oval(feathers, 0, -11, 9, 7)
    pen.oval(CREAM, 3.4, -9.6, 5.4, 5)
    pen.fill(ORANGE, "M 9 -20.5 L 15 -18.4 9 -16.3")
    pen.oval(feathers, 4.6, -18, 5.8)
    pen.fill(dark(feathers), "M 2 -13 C 1 -6 -7 -7 -10 -13 Q -3 -16 2 -13")
    _eye(pen, 6.6, -19.2, 1.1)


def flying_bird(pen: Pen) -> None:
    feathers = pen.pick((BLUE, RED))
    pen.fill(dark(feathers, 0.3), "M 0 -9 Q -1 -19 5 -24 Q 9 -16 6 -8")
    pen.fill(dark(feathers), "M -6 -8 L -19 -10 -16 -5 -19 -1 -6 -3")
    pen.oval(feathers, 0, -5.5, 10.5, 5.5)
    pen.oval(CREAM, 3, -3.3, 6.5, 3)
    pen.fill(ORANGE, "M 13 -11 L 19 -8.6 13 -6.8")
    pen.oval(feathers, 9.4, -8.6, 5)
    pen.fill(dark(feathers), "M 4 -7 Q 2 -21 -11 -24 Q -11 -12 -4 -6")
    _eye(pen, 11, -9.6, 1)


def duck(pen: Pen) -> None:
    pen.fill(YELLOW, "M -17 -16 C -19 -5 -13 0 -7 0 L 8 0 C 17 -1 16 -13 7 -14 Q -8 -10 -17 -16")
    pen.oval(ORANGE, 15, -18, 5, 2.1)
    pen.oval(YELLOW, 6.5, -19.5, 7.4)
    pen.fill("#eeb040", "M 4 -9 C 3 -1 -9 -1 -11 -9 Q -3 -11 4 -9")
    _eye(pen, 9.4, -21.4, 1.3)


def fish(pen: Pen) -> None:
    scales = pen.pick((ORANGE, "#f07f5a"))
    pen.fill(dark(scales), "M -8 -8 L -19 -15 Q -15 -8 -19 -1 M -5 -13 Q -3 -21 6 -14")
    pen.fill(scales, "M -12 -8 C -4 -19 12 -18 14 -8 C 12 2 -4 3 -12 -8")
    pen.line(light(scales, 0.8), 1.7, "M 3 -14.4 Q 0.5 -8 3 -1.6 M -4 -12.8 Q -5.6 -8 -4 -3.2")
    pen.line(INK, 0.5, "M 10 -5.6 Q 11.4 -4.8 12.6 -5.8")
    _eye(pen, 8.4, -9.6, 1.4)


def sheep(pen: Pen) -> None:
    face = "#564d5e"
    pen.line(
        face, 3.4, "M -13 -12 L -13 -1.7 M -7 -12 L -7 -1.7 M 6 -12 L 6 -1.7 M 12 -12 L 12 -1.7"
    )
    for x, y in ((-13.0, -16), (-4, -14.5), (5, -14.5), (12, -17)):
        pen.oval("#e9e2da", x, y, 6.8)
    for x, y in ((-17, -22), (-12, -29), (-3, -31), (6, -30), (13, -25)):
        pen.oval(WHITE, x, y, 7)
    pen.oval(WHITE, -1, -22, 18, 9.5)
    pen.line(face, 3.2, "M 14 -31 L 9.5 -28.5 M 24 -31 L 28.5 -28.5")
    pen.oval(face, 19, -27, 6.2, 7.8)
    for x, y in ((15.5, -34), (19, -35.4), (22.5, -34)):
        pen.oval(WHITE, x, y, 3.2)
    for x in (16.6, 21.8):
        pen.oval(WHITE, x, -28, 1.7)
        pen.oval(INK, x + 0.3, -27.9, 0.95)
    pen.oval(PINK, 19.3, -23, 1.5, 1)


def horse(pen: Pen) -> None:
    coat, mane = pen.pick(("#b4734a", "#c79466", "#9a6a55")), "#553a34"
    pen.fill(mane, "M -30 -56 C -47 -58 -42 -34 -47 -22 C -35 -26 -36 -42 -30 -50")
    pen.line(dark(coat), 6, "M -16 -38 L -17 -20 -14 -4 M 20 -38 L 24 -21 22 -4")
    pen.line(coat, 6.6, "M -25 -40 L -29 -20 -27 -4 M 12 -40 L 12 -4")
    for x in (-27, -14, 12, 22):
        pen.rect(mane, x - 3.6, -4.5, x + 4, 0, 1.4)
    pen.rect(coat, -34, -59, 26, -30, 14)
    pen.line(mane, 7, "M 30 -84 Q 17 -79 11 -59")
    pen.fill(coat, "M 8 -54 Q 18 -76 29 -84 L 39 -72 Q 30 -58 25 -41 M 27 -82 L 28 -93 35 -83")
    pen.line(coat, 14, "M 33 -78 L 44 -68")
    pen.oval(light(coat, 0.55), 46.5, -66, 6.6)
    pen.oval(mane, 49, -67.5, 0.9)
    pen.line(mane, 0.6, "M 43.5 -63.4 Q 46 -61.5 49 -62.6")
    pen.line(mane, 3.6, "M 32 -85 Q 37 -85 38 -82")
    _eye(pen, 36.4, -77, 1.6)
