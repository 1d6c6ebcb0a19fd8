"""Things that stand, roll, float or fly outside."""

from annotator.demo.art.colours import (
    BARK,
    BLUE,
    BRIGHTS,
    CREAM,
    GREEN,
    INK,
    NAVY,
    ORANGE,
    RED,
    WHITE,
    WOODS,
    YELLOW,
    dark,
    light,
)
from annotator.demo.art.pen import Pen

_GLASS = "#cdebf5"


def tree(pen: Pen) -> None:
    leaves = pen.pick((GREEN, "#3f9478", "#6aa84f", "#e8a04a"))
    pen.fill(BARK, "M -10 0 Q -5 -8 -5 -70 L 5 -70 Q 5 -8 10 0")
    pen.line(BARK, 4, "M 0 -46 L -17 -66 M 0 -52 L 17 -68")
    for x, y, radius in ((-31, -77, 18), (31, -78, 18), (-10, -78, 17), (12, -79, 17)):
        pen.oval(dark(leaves, 0.14), x, y, radius)
    for x, y, radius in ((-24, -92, 19), (24, -93, 19), (0, -101, 24)):
        pen.oval(leaves, x, y, radius)
    for x, y in ((-27, -96), (-5, -111), (11, -97), (29, -88), (-12, -84), (-36, -75), (19, -72)):
        pen.oval(RED if leaves == GREEN else light(leaves), x, y, 2.6)


def house(pen: Pen) -> None:
    walls, roof = pen.pick((CREAM, "#f8d9a0", "#f6cdc2")), pen.pick((RED, NAVY, "#b8604a"))
    pen.rect(dark(roof), 19, -88, 29, -62, 1)
    pen.rect(walls, -40, -50, 40, 0)
    pen.fill(roof, "M -49 -48 L -30 -80 30 -80 49 -48")
    pen.rect(dark(walls, 0.1), -40, -48, 40, -44)
    pen.rect(dark(roof), -51, -51, 51, -47, 2)
    pen.rect(pen.pick(BRIGHTS), -8, -32, 8, -1, 2)
    pen.oval(YELLOW, 4.4, -16, 1.2)
    pen.rect(dark(walls), -12, -2.5, 12, 0, 1)
    for x in (-24, 24):
        pen.rect(WHITE, x - 9.5, -36, x + 9.5, -16, 1.5)
        pen.rect("#8fc7e0", x - 8, -34.5, x + 8, -17.5)
        pen.line(WHITE, 1.2, f"M {x} -35 L {x} -17 M {x - 8} -26 L {x + 8} -26")
        pen.rect(GREEN, x - 10, -17, x + 10, -13, 2)


def car(pen: Pen) -> None:
    paint = pen.pick((*BRIGHTS, ORANGE))
    pen.fill(paint, "M -44 -27 C -38 -58 14 -60 29 -29")
    pen.fill(_GLASS, "M -36 -30 Q -30 -45 -11 -46.5 L -11 -30 M -7 -46.5 Q 12 -46 22 -30 L -7 -30")
    pen.fill(paint, "M -50 -9 Q -53 -30 -40 -30 L 26 -30 C 46 -29 52 -22 51 -9")
    pen.line(dark(paint), 0.7, "M -9 -29 L -9 -11 M 23 -29 L 21 -21")
    pen.line(dark(paint, 0.35), 1.5, "M -5 -25 L 0 -25")
    pen.oval(YELLOW, 46.5, -19.5, 3, 3.4)
    pen.rect("#dfe3ea", -53, -12.5, 54, -7.5, 2.5)
    for x in (-29, 30):
        pen.oval(INK, x, -10, 10)
        pen.oval("#dfe3ea", x, -10, 5)
        pen.oval("#9aa1b0", x, -10, 1.8)


def bicycle(pen: Pen) -> None:
    for x in (-24, 26):
        pen.line("#9aa1b0", 0.4, f"M {x - 15} -16 L {x + 15} -16 M {x} -31 L {x} -1")
        pen.line("#9aa1b0", 0.4, f"M {x - 11} -27 L {x + 11} -5 M {x - 11} -5 L {x + 11} -27")
        pen.ring(INK, 2.4, x, -16, 15)
    frame = "M -11 -37 L -24 -16 -3 -15 -12 -41 M -11 -37 L 18 -39 -3 -15 M 26 -16 L 15 -50"
    pen.line(pen.pick(BRIGHTS), 2.4, frame)
    pen.line(INK, 2.2, "M 15 -50 L 15 -54 9 -56")
    pen.line(INK, 3.4, "M -18 -43 L -8 -42.4")
    pen.oval(INK, -3, -15, 3.2)
    pen.line(INK, 1.4, "M -3 -15 L 0 -8 M -2 -8 L 3 -8")


def bench(pen: Pen) -> None:
    wood = pen.pick(WOODS)
    pen.line(NAVY, 3, "M -33 -46 L -33 -20 -36 -1.5 M 33 -46 L 33 -20 36 -1.5")
    for top in (-48, -39):
        pen.rect(wood, -42, top, 42, top + 7, 2)
    pen.rect(light(wood, 0.15), -45, -26, 45, -20, 2.5)


def fence(pen: Pen) -> None:
    for top in (-27, -12):
        pen.rect("#e4d9c8", -64, top, 64, top + 4, 1)
    for x in range(-56, 57, 14):
        pen.fill(WHITE, f"M {x - 4} 0 L {x - 4} -32 {x} -38 {x + 4} -32 {x + 4} 0")


def tent(pen: Pen) -> None:
    cloth = pen.pick((ORANGE, RED, BLUE))
    pen.line(BARK, 1.8, "M -4 -81 L 2 -70 M 4 -81 L -2 -70")
    pen.fill(cloth, "M -60 0 Q -26 -32 0 -75 Q 26 -32 60 0")
    pen.fill(dark(cloth, 0.65), "M -33 0 Q -14 -30 0 -63 Q 14 -30 33 0")
    for side in (-1, 1):
        pen.fill(
            light(cloth, 0.45),
            f"M 0 -63 Q {side * 14} -30 {side * 33} 0 L {side * 39} -14 Q {side * 18} -32 0 -63",
        )


def boat(pen: Pen) -> None:
    pen.line(BARK, 2, "M 14 -16 L 14 -90")
    pen.fill(WHITE, "M 17 -86 Q 46 -58 50 -26 L 17 -26")
    pen.fill(YELLOW, "M 13 -91 L 0 -86 13 -81")
    pen.layer = 1
    hull = pen.pick((RED, NAVY, ORANGE))
    pen.fill(hull, "M -48 -20 L 54 -20 Q 47 -4 36 0 L -36 0 Q -45 -6 -48 -20")
    pen.line(WHITE, 3, "M -48 -20 L 54 -20")
    for x in (-20, 2, 24):
        pen.oval(light(hull, 0.7), x, -10, 2.6)


def parasol(pen: Pen) -> None:
    stripe = pen.pick(BRIGHTS)
    pen.line(BARK, 2, "M 0 -97 L 0 -1")
    for half, colour in ((52.0, stripe), (32, WHITE), (11, stripe)):
        pen.fill(colour, f"M {-half} -68 Q {-half * 0.8} -93 0 -94 Q {half * 0.8} -93 {half} -68")
    for x, half, colour in ((-42, 10, stripe), (-21.5, 10.5, WHITE), (0, 11, stripe)):
        pen.oval(colour, x, -68, half, 3)
        pen.oval(colour, -x, -68, half, 3)


def kite(pen: Pen) -> None:
    pen.line(INK, 0.6, "M -4 -20 C -16 -16 -10 -4 -26 -2")
    for x, y in ((-11, -15), (-17, -5.5)):
        pen.fill(ORANGE, f"M {x - 3} {y - 3.5} L {x + 3} {y + 3.5} {x + 4} {y} {x - 4} {y}")
    pen.fill(pen.pick(BRIGHTS), "M 10 -58 L 20 -39 -4 -20 -10 -50")
    pen.fill(YELLOW, "M 10 -58 L 20 -39 5 -44.5 M -4 -20 L -10 -50 5 -44.5")


def balloon(pen: Pen) -> None:
    cloth = pen.pick(BRIGHTS)
    pen.line(BARK, 0.7, "M -6 -17 L -4 -7 M 6 -17 L 4 -7")
    for half, colour in ((36, cloth), (22, CREAM), (9, cloth)):
        neck, crown = half / 5, half * 0.8
        left, right = f"{-half} -36 {-crown} -64", f"{crown} -64 {half} -36"
        pen.fill(colour, f"M {-neck} -16 C {left} 0 -64 C {right} {neck} -16")
    pen.rect(dark(cloth), -7.5, -17.5, 7.5, -14.5, 1.2)
    pen.rect(WOODS[0], -5.5, -8, 5.5, 0, 1.8)


def bridge(pen: Pen) -> None:
    stone = pen.pick(("#cf8f6f", "#b7a9a0"))
    for x in range(-100, 101, 20):
        deck = -80 + x * x / 605
        pen.line(dark(stone, 0.3), 2, f"M {x} {deck + 2} L {x} {deck - 11}")
    pen.line(dark(stone, 0.3), 2.2, "M -108 -72 Q 0 -111 108 -72")
    pen.fill(stone, "M -110 0 L -110 -60 Q 0 -100 110 -60 L 110 0 74 0 C 70 -88 -70 -88 -74 0")
    pen.line(light(stone, 0.4), 4, "M 75 -2 C 70 -88 -70 -88 -75 -2")
    for x, y in ((92, -14), (98, -32), (84, -46), (66, -58)):
        for side in (-1, 1):
            pen.rect(dark(stone, 0.12), side * x - 6, y - 2.5, side * x + 6, y + 2.5, 1.5)
