"""Grids of shaded cells: a table of values, and a map of where things lie."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass

from annotator.charts.canvas import REM, Canvas, fill, room_for, short, stroke, xml
from annotator.charts.chart import Cells, Chart
from annotator.charts.scale import known

_CELL = 26
_SLANTED_LABEL = 14
_MAP = 150
_SHADES = 6


@dataclass
class HeatMap(Chart):
    """``values[row][column]``; None is left blank. The CSV also has what ``most`` leaves out."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]
    _: KW_ONLY
    heading: str = "label"
    most: int | None = 12
    top: float | None = None  # the darkest value, if not the largest

    def draw(self) -> Canvas:
        rows, columns = self.rows[: self.most], self.columns[: self.most]
        values = [row[: self.most] for row in self.values[: self.most]]
        slanted = [short(column, _SLANTED_LABEL) for column in columns]
        above = room_for(slanted) * REM * 0.85
        canvas = Canvas(above + _CELL * len(rows), room_for(rows), 2)
        width = 1 / max(len(columns), 1)
        for place, label in enumerate(slanted):
            canvas.add(
                f'<svg x="{(place + 0.5) * width:.2%}" y="{above - 6:.1f}" overflow="visible">'
                f'<text transform="rotate(-55)" y="4" {fill("ink")}>{xml(label)}</text></svg>'
            )
        top = self.top or max((v for row in values for v in row if v and known(v)), default=1)
        numbers = []
        for down, (label, row) in enumerate(zip(rows, values, strict=True)):
            y = above + down * _CELL
            canvas.text(0, y + _CELL / 2, short(label), "end", dx=-8)
            for across, value in enumerate(row):
                if value is None or not known(value):
                    continue
                x, depth = across * width, min(max(value / top, 0), 1) if top > 0 else 0
                # Middle shades carry neither dark nor light text well, so they are jumped.
                is_deep = depth > 0.5
                opacity = 0.56 + 0.44 * depth if is_deep else 0.05 + 0.8 * depth
                paint = f'{fill("s0")} fill-opacity="{opacity:.2f}"'
                tip = f"{label}, {columns[across]}: {self.number(value)}"
                canvas.rect(x, y, width * 0.95, _CELL - 1.5, paint, tip)
                if value:
                    numbers.append((x + width * 0.475, y + _CELL / 2 - 1, value, is_deep))
        canvas.add(f'<g font-size="11" class="cell-numbers{" dense" * (len(columns) > 6)}">')
        for x, y, value, is_deep in numbers:
            canvas.text(x, y, self._brief(value), "middle", "ground" if is_deep else "ink")
        canvas.add("</g>")
        return canvas

    def table(self) -> Iterator[Cells]:
        yield (self.heading, *self.columns)
        yield from ((label, *row) for label, row in zip(self.rows, self.values, strict=True))

    def summary(self) -> str:
        cells = [
            (value, label, column)
            for label, row in zip(self.rows[: self.most], self.values, strict=False)
            for column, value in zip(self.columns[: self.most], row, strict=False)
            if value is not None and known(value)
        ]
        highest = sorted(cells, reverse=True)[:6]
        return "highest are " + "; ".join(f"{a} with {b} {self.number(v)}" for v, a, b in highest)

    def _brief(self, value: float) -> str:
        if value >= 1000:
            return f"{value / 1000:.0f}k" if value >= 9950 else f"{value / 1000:.1f}k"
        number = self.number(value)
        return number.replace("0.", ".") if abs(value) < 1 and "%" not in number else number


@dataclass
class PlaceMap(Chart):
    """Counts on a square grid, top row first, whose middle third is an object's box."""

    counts: Sequence[Sequence[int]]

    def draw(self) -> Canvas:
        size = len(self.counts)
        top = max(map(max, self.counts)) or 1
        shades = [""] * (_SHADES + 1)
        for y, row in enumerate(self.counts):
            for x, count in enumerate(row):
                if count:
                    shades[math.ceil(_SHADES * math.sqrt(count / top))] += f"M{x} {y}h1v1h-1z"
        canvas = Canvas(_MAP)
        canvas.add(f'<svg viewBox="0 0 {size} {size}" height="{_MAP}">')
        canvas.add(f'<rect width="{size}" height="{size}" rx=".5" {fill("blank")}/>')
        for shade, cells in enumerate(shades):
            if cells:
                opacity = (shade / _SHADES) ** 1.3
                canvas.add(f'<path d="{cells}" {fill("s0")} fill-opacity="{opacity:.2f}"/>')
        third, pixel = size / 3, round(size / _MAP, 3)
        canvas.add(
            f'<rect x="{third:g}" y="{third:g}" width="{third:g}" height="{third:g}" '
            f'{stroke("ink", 1.5 * pixel)} stroke-dasharray="{5 * pixel:g} {3 * pixel:g}"/></svg>'
        )
        return canvas

    def table(self) -> Iterator[Cells]:
        """Each cell's middle: the object's edges are at ±0.5, and the photo's at ±1.5."""
        size = len(self.counts)
        middles = [round((place + 0.5) * 3 / size - 1.5, 3) for place in range(size)]
        yield ("right", "down", self.unit)
        for down, row in zip(middles, self.counts, strict=True):
            yield from ((right, down, count) for right, count in zip(middles, row, strict=True))

    def summary(self) -> str:
        third = len(self.counts) // 3
        names = ("above left", "above", "above right", "left", "over the object", "right")
        zones = {
            name: sum(
                sum(row[zone % 3 * third :][:third])
                for row in self.counts[zone // 3 * third :][:third]
            )
            for zone, name in enumerate((*names, "below left", "below", "below right"))
        }
        total = sum(zones.values()) or 1
        commonest = sorted(zones.items(), key=lambda zone: -zone[1])[:3]
        return ", ".join(f"{count / total:.0%} {name}" for name, count in commonest if count)
