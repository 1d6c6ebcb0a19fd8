"""Lines over a number or over time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from annotator.charts.canvas import Canvas, fill, room_for, stroke, tone
from annotator.charts.chart import Cells, Chart
from annotator.charts.scale import Scale, known, round_scale, tick_label

_TOP, _BOTTOM = 10, 200
_MOST_MARKERS = 16
_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_TIME_STEPS = (
    *(_MINUTE * count for count in (1, 2, 5, 15, 30)),
    *(_HOUR * count for count in (1, 2, 3, 6, 12)),
    _DAY,
)


class Point(NamedTuple):
    x: float
    y: float
    low: float | None = None  # with ``high``, a band around the line
    high: float | None = None


@dataclass
class LineChart(Chart):
    """A line for each name, through points in order of x."""

    lines: Mapping[str, Sequence[Point]]
    _: KW_ONLY
    x_title: str = "x"
    log_x: bool = False
    span: tuple[float, ...] = (0,)  # values that the y axis must hold
    filled: bool = False

    @property
    def series_names(self) -> list[str]:
        return list(self.lines)

    def draw(self) -> Canvas:
        lines = [[point for point in line if known(point.y)] for line in self.lines.values()]
        points = [point for line in lines for point in line]
        up = round_scale(
            [*self.span, *(value for point in points for value in point[1:])],
            whole=self.number_format.endswith(".0f"),
        )
        labels = [tick_label(tick, self.number_format) for tick in up.ticks]
        canvas = Canvas(_BOTTOM + 44, room_for(labels), 1)
        across, x_labels = self._x_axis([point.x for point in points] or [1])

        def at(x: float, y: float) -> tuple[float, float]:
            return across.share(self._x(x)), _BOTTOM - up.share(y) * (_BOTTOM - _TOP)

        for tick, label in zip(up.ticks, labels, strict=True):
            y = at(1, tick)[1]
            canvas.line(0, y, 1, y, stroke("grid"))
            canvas.text(0, y, label, "end", "faint", dx=-8)
        for tick, label in zip(across.ticks, x_labels, strict=True):
            x = across.share(tick)
            canvas.line(x, _BOTTOM, x, _BOTTOM + 4, stroke("faint"))
            canvas.text(x, _BOTTOM + 15, label, "middle", "faint")
        canvas.text(0.5, _BOTTOM + 35, self.x_title, "middle", "faint")

        for series, (name, line) in enumerate(zip(self.lines, lines, strict=True)):
            wash = f'{fill(tone(series))} fill-opacity=".14"'
            floor = [at(p.x, up.low) for p in line] if self.filled else []
            lows = [at(p.x, p.low) for p in line if p.low is not None and known(p.low)]
            highs = [at(p.x, p.high) for p in line if p.high is not None and known(p.high)]
            middle = [at(p.x, p.y) for p in line]
            if floor or lows:
                canvas.path([*(floor or lows), *reversed(highs or middle)], wash)
            canvas.path(middle, stroke(tone(series), 2))
            for p in line if len(line) <= _MOST_MARKERS else line[-1:]:
                tip = f"{name}, {self._x_cell(p.x)}: {self.number(p.y)}"
                canvas.marker(*at(p.x, p.y), series, tip)
        return canvas

    def table(self) -> Iterator[Cells]:
        banded = any(point.low is not None for line in self.lines.values() for point in line)
        width = 5 if banded else 3
        yield ("series", self.x_title, self.unit, "low", "high")[:width]
        for name, line in self.lines.items():
            yield from ((name, self._x_cell(point.x), *point[1:])[:width] for point in line)

    def summary(self) -> str:
        return "; ".join(
            f"{name} goes from {self.number(line[0].y)} to {self.number(line[-1].y)}"
            for name, line in self.lines.items()
            if line
        )

    def _x(self, x: float) -> float:
        return math.log10(max(x, 1e-9)) if self.log_x else x

    def _x_cell(self, x: float) -> str | float:
        return x

    def _x_axis(self, xs: Sequence[float]) -> tuple[Scale, list[str]]:
        if not self.log_x or min(xs) == max(xs):
            scale = round_scale(map(self._x, xs), whole=all(x == int(x) for x in xs))
            ticks = [10**tick for tick in scale.ticks] if self.log_x else scale.ticks
            return scale, [tick_label(float(f"{tick:.6g}"), "") for tick in ticks]
        low, high = self._x(min(xs)), self._x(max(xs))
        sizes = (1,) if high - low > 2.5 else (1, 3) if high - low > 1.5 else (1, 2, 5)
        rounds = (s * 10.0**p for p in range(math.floor(low), math.ceil(high) + 1) for s in sizes)
        ticks = [tick for tick in rounds if min(xs) <= tick <= max(xs)]
        ticks = ticks if len(ticks) > 1 else [min(xs), max(xs)]
        return Scale(low, high, [*map(self._x, ticks)]), [tick_label(tick, "") for tick in ticks]


@dataclass
class TimeChart(LineChart):
    """A point's x is in seconds since 1970."""

    _: KW_ONLY
    x_title: str = "Time (UTC)"

    def _x_cell(self, x: float) -> str:
        return f"{datetime.fromtimestamp(x, UTC):%Y-%m-%d %H:%M:%S}"

    def _x_axis(self, xs: Sequence[float]) -> tuple[Scale, list[str]]:
        low = min(xs) // _MINUTE * _MINUTE
        high = max(*xs, low + _MINUTE)
        rough = (high - low) / 4.5
        step = next((s for s in _TIME_STEPS if s >= rough), math.ceil(rough / _DAY) * _DAY)
        ticks = [float(n * step) for n in range(math.ceil(low / step), int(high // step) + 1)]
        times = [datetime.fromtimestamp(tick, UTC) for tick in ticks]
        labels = [f"{t:%H:%M}" if t.hour or t.minute else f"{t.day} {t:%b}" for t in times]
        return Scale(low, high, ticks), labels
