"""What fills a picture of 300 by 200 behind its objects."""

from annotator.demo.art.colours import GREEN, PINK, WHITE, YELLOW, dark, light, mix
from annotator.demo.art.pen import Pen


def room(pen: Pen) -> None:
    wall = pen.pick(("#f9e7cd", "#dcece4", "#e3e6f5", "#f9e0da"))
    floor = pen.pick(("#e3bd92", "#dcc3a5"))
    pen.rect(wall, 0, 0, 300, 150)
    is_striped = pen.chance.random() < 0.5
    for x in range(0, 300, 24):
        if is_striped:
            pen.rect(light(wall, 0.35), x, 0, x + 12, 150)
        else:
            for row in range(7):
                pen.oval(dark(wall, 0.06), x + 6 + row % 2 * 12, 10 + row * 20, 1.5)
    pen.rect(floor, 0, 150, 300, 200)
    for x in range(-150, 151, 30):
        pen.line(dark(floor, 0.07), 0.6, f"M {150 + x} 150 L {150 + x * 1.5} 200")
    pen.rect(WHITE, 0, 143, 300, 150)
    rug = pen.pick(("#f4ead8", "#c5dcd6", "#efcfc4"))
    pen.oval(rug, 150, 177, 122, 18)
    pen.oval(light(rug, 0.4), 150, 177, 108, 14)


def window(pen: Pen) -> None:
    pen.rect(WHITE, -24, -58, 24, 0, 2)
    pen.rect("#b5def0", -21, -55, 21, -3)
    pen.oval(YELLOW, 10, -43, 5.5)
    pen.fill("#a5d19a", "M -21 -3 L -21 -14 Q -4 -24 21 -11 L 21 -3")
    pen.line(WHITE, 2, "M 0 -55 L 0 -3 M -21 -29 L 21 -29")
    pen.rect(WHITE, -28, -2, 28, 2, 1.5)


def park(pen: Pen) -> None:
    grass = pen.pick(("#a3d184", "#b0d47f", "#98cf92"))
    _sky(pen)
    first, second = pen.chance.uniform(70, 100), pen.chance.uniform(90, 110)
    far = f"M 0 150 L 0 112 Q 60 {first} 140 118 Q 230 {second - 25} 300 108 L 300 150"
    pen.fill(mix(grass, "#c3e5ee", 0.6), far)
    pen.fill(
        light(grass), f"M 0 150 L 0 128 Q 90 {second + 45} 170 126 Q 240 {second} 300 122 L 300 150"
    )
    pen.fill(grass, "M 0 200 L 0 136 Q 130 124 300 140 L 300 200")
    for n in range(14):
        x, y = n * 22 + pen.chance.uniform(0, 14), pen.chance.uniform(146, 197)
        pen.line(mix(grass, GREEN, 0.5), 0.8, f"M {x - 2} {y - 3} L {x} {y} {x + 0.5} {y - 4}")
        if n % 3 == 0:
            pen.oval(pen.pick((WHITE, PINK)), x + 0.5, y - 4.5, 1.8)
            pen.oval(YELLOW, x + 0.5, y - 4.5, 0.7)


def street(pen: Pen) -> None:
    park(pen)
    pen.rect("#ebe5da", 0, 153, 300, 160)
    pen.rect("#a9adba", 0, 160, 300, 200)
    for x in range(6, 300, 42):
        pen.rect("#f3efe6", x, 190, x + 22, 192, 1)


def lake(pen: Pen) -> None:
    _sky(pen)
    pen.fill("#a9d3b4", "M 0 120 L 0 98 Q 50 76 120 112 Q 220 84 300 104 L 300 120")
    _water(pen, 116, 200)


def beach(pen: Pen) -> None:
    _sky(pen)
    _water(pen, 96, 146)
    for colour, y in ((WHITE, 137), ("#f6e0b0", 141)):
        pen.fill(colour, f"M 0 200 L 0 {y} C 90 {y - 14} 170 {y + 12} 300 {y - 4} L 300 200")
    for n in range(18):
        pen.oval("#e6c890", n * 17 + 5, pen.chance.uniform(150, 197), 1.2, 0.7)


def _sky(pen: Pen) -> None:
    high, low = pen.pick(("#a8daf2", "#b4e0ec", "#b9d6f5")), pen.pick(("#eaf7f6", "#fdf0dc"))
    for top in range(0, 140, 4):
        pen.rect(mix(high, low, top / 136), 0, top, 300, top + 4)
    left = pen.chance.random() < 0.5
    pen.oval(mix(high, "#fff3c4", 0.6), 26 if left else 274, 24, 15)
    pen.oval("#ffe9a0", 26 if left else 274, 24, 10.5)
    for middle in (80, 215):
        x, y = middle + pen.chance.uniform(-18, 18), pen.chance.uniform(22, 58)
        pen.rect(WHITE, x - 20, y - 8, x + 20, y, 4)
        pen.oval(WHITE, x - 6, y - 9, 8)
        pen.oval(WHITE, x + 6, y - 7.5, 6.5)


def _water(pen: Pen, top: int, bottom: int) -> None:
    water = pen.pick(("#74bfdc", "#72c4d0"))
    pen.rect(water, 0, top, 300, bottom)
    for n in range(14):
        x, y = n * 22, pen.chance.uniform(top + 5, bottom - 4)
        pen.line(
            light(water, 0.4),
            0.9,
            f"M {x} {y} Q {x + 3} {y + 2} {x + 6} {y} Q {x + 9} {y + 2} {x + 12} {y}",
        )
