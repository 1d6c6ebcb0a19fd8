"""Furniture, and things about the house."""

from annotator.demo.art.colours import (
    BARK,
    BLUE,
    BRIGHTS,
    CREAM,
    GREEN,
    INK,
    NAVY,
    ORANGE,
    PINK,
    RED,
    WHITE,
    WOODS,
    YELLOW,
    dark,
    light,
)
from annotator.demo.art.pen import Pen


def sofa(pen: Pen) -> None:
    cloth = pen.pick(BRIGHTS)
    pen.line(BARK, 4, "M -48 -9 L -50 -2 M 48 -9 L 50 -2")
    pen.rect(dark(cloth), -52, -58, 52, -14, 10)
    for left in (-46.0, 1):
        pen.rect(cloth, left, -55, left + 45, -24, 7)
    pen.rect(YELLOW, -44, -46, -24, -26, 5)
    pen.rect(dark(cloth, 0.1), -54, -21, 54, -7, 4)
    for left in (-47, 0.4):
        pen.rect(light(cloth, 0.18), left, -29, left + 46.6, -18, 4.5)
    for left in (-61, 46):
        pen.rect(light(cloth, 0.08), left, -40, left + 15, -7, 6.5)


def table(pen: Pen) -> None:
    wood = pen.pick(WOODS)
    pen.line(dark(wood, 0.3), 3.4, "M -28 -44 L -30 -5 M 28 -44 L 30 -5")
    pen.line(wood, 4.4, "M -37 -44 L -41 -2.2 M 37 -44 L 41 -2.2")
    pen.rect(dark(wood), -40, -48, 40, -41)
    pen.rect(light(wood, 0.12), -48, -52, 48, -46, 2.5)


def chair(pen: Pen) -> None:
    wood = pen.pick(WOODS)
    pen.line(
        dark(wood), 2.4, "M -7 -62 L -6 -30 M 0 -62 L 0 -30 M 7 -62 L 6 -30 M -15 -11 L 15 -11"
    )
    pen.line(wood, 3.6, "M -15 -63 L -13 -28 -16 -1.8 M 15 -63 L 13 -28 16 -1.8")
    pen.rect(wood, -18, -68, 18, -59, 4)
    pen.rect(wood, -18, -28, 18, -24, 2)
    pen.rect(pen.pick(BRIGHTS), -18, -33, 18, -27, 3)


def lamp(pen: Pen) -> None:
    pen.line(NAVY, 2, "M 0 -72 L 0 -2")
    pen.line(NAVY, 0.6, "M 7 -72 L 7 -61")
    pen.oval(NAVY, 7, -60, 1.2)
    pen.rect(NAVY, -11, -3.5, 11, 0, 1.7)
    pen.oval(WHITE, 0, -71, 4.5)
    pen.fill(YELLOW, "M -10 -95 L 10 -95 17 -72 -17 -72")
    pen.line(ORANGE, 1.8, "M -17 -72 L 17 -72")


def plant(pen: Pen) -> None:
    for n, (x, y) in enumerate(((-20, -38), (20, -40), (-12, -54), (13, -55), (0, -63))):
        leaf = (GREEN, dark(GREEN), light(GREEN, 0.15))[n // 2]
        middle = (y - 18) / 2 - 6
        pen.fill(leaf, f"M 0 -16 Q {x / 2 - 12} {middle} {x} {y} Q {x / 2 + 12} {middle} 0 -16")
        pen.line(light(leaf, 0.3), 0.6, f"M 0 -16 Q {x / 2} {middle} {x * 0.85} {y + 5}")
    pen.fill("#d9805a", "M -11 -17 L 11 -17 8 0 -8 0")
    pen.rect("#e6956e", -13, -21, 13, -15, 2)


def box(pen: Pen) -> None:
    card = "#d8a86c"
    pen.fill(dark(card, 0.35), "M -25 -28 L -21 -34 21 -34 25 -28")
    pen.layer = 1
    pen.fill(light(card), "M -25 -29 L -37 -36 -33 -41 -21 -34 M 25 -29 L 37 -36 33 -41 21 -34")
    pen.rect(card, -25, -29, 25, 0, 1)
    pen.fill(light(card), "M -25 -29 L 25 -29 28 -20 -28 -20")
    pen.rect(CREAM, 6, -13, 20, -4, 1)
    pen.line(dark(card, 0.4), 0.8, "M 9 -10 L 17 -10 M 9 -7 L 14 -7")
    pen.line(dark(card, 0.4), 1, "M -17 -4 L -17 -13 M -20 -10 L -17 -13 -14 -10")


def ball(pen: Pen) -> None:
    pen.oval(pen.pick((RED, BLUE)), 0, -12, 12)
    pen.fill(WHITE, "M 4 -23.3 C -11 -21 -14 -7 -4 -0.7 C 11 -3 14 -17 4 -23.3")
    pen.fill(YELLOW, "M 4 -23.3 C -3 -19 -7 -9 -4 -0.7 C 3 -5 7 -15 4 -23.3")


def cup(pen: Pen) -> None:
    glaze = pen.pick(BRIGHTS)
    pen.ring(dark(glaze), 1.9, 7.5, -7.5, 3.8)
    pen.fill(glaze, "M -7 -14 L 7 -14 7 -4 Q 7 0 3 0 L -3 0 Q -7 0 -7 -4")
    pen.oval(light(glaze, 0.6), 0, -14, 7, 1.8)
    pen.oval(BARK, 0, -13.8, 5.6, 1.1)
    pen.oval(WHITE, 0, -6.5, 2.4)


def vase(pen: Pen) -> None:
    for (x, y), petal in zip(((-9, -33), (1, -40), (10, -32)), (PINK, RED, ORANGE), strict=True):
        pen.line(GREEN, 1, f"M 0 -16 Q {x / 4} {y + 6} {x} {y}")
        for across, down in ((0, -3), (2.9, -0.9), (1.8, 2.4), (-1.8, 2.4), (-2.9, -0.9)):
            pen.oval(petal, x + across, y + down, 2.3)
        pen.oval(YELLOW, x, y, 1.8)
    pen.fill(BLUE, "M -4.5 -22 C 0 -15 -14 -11 -5 0 L 5 0 C 14 -11 0 -15 4.5 -22")
    pen.line(WHITE, 1.2, "M -7.2 -8 L 7.2 -8")


def bowl(pen: Pen) -> None:
    pen.fill("#e2f4f7", "M -17 -48 C -36 -34 -31 -4 -13 0 L 13 0 C 31 -4 36 -34 17 -48")
    pen.fill("#96d5e8", "M -23 -38 C -31 -25 -26 -6 -12.5 -2 L 12.5 -2 C 26 -6 31 -25 23 -38")
    pen.line(GREEN, 1.6, "M -13 -5 Q -19 -10 -17 -16 M -12 -5 Q -10 -8 -12 -11")
    for n, x in enumerate(range(-11, 13, 4)):
        pen.oval((PINK, CREAM, YELLOW)[n % 3], x + 1, -4, 2.4, 2)
    pen.ring(WHITE, 0.5, 16, -28, 1.4)
    pen.ring(WHITE, 0.5, 14, -33, 1.9)
    pen.rect("#b9dfe8", -20, -50, 20, -46.5, 1.7)


def picture(pen: Pen) -> None:
    pen.rect(pen.pick((BARK, NAVY)), -25, -36, 25, 0, 1.5)
    pen.rect(WHITE, -22.5, -33.5, 22.5, -2.5)
    pen.rect("#bfe3ee", -19, -30, 19, -6)
    pen.oval(YELLOW, 11, -23, 3.6)
    pen.fill(dark(GREEN), "M -19 -6 L -19 -11 -7 -25 9 -6")
    pen.fill(light(GREEN), "M -4 -6 L 8 -17 19 -8 19 -6")


def clock(pen: Pen) -> None:
    pen.oval(pen.pick(BRIGHTS), 0, -14, 14)
    pen.oval(WHITE, 0, -14, 11.4)
    pen.line(INK, 0.8, "M 0 -24 L 0 -22.5 M 0 -4 L 0 -5.5 M -10 -14 L -8.5 -14 M 10 -14 L 8.5 -14")
    pen.line(INK, 1.3, "M -4.4 -17 L 0 -14 6 -19.6")
    pen.oval(RED, 0, -14, 1.3)
