"""Charts with a row for each label: bars, and estimates with intervals."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from annotator.charts.canvas import Canvas, fill, room_for, short, stroke, tone
from annotator.charts.chart import Cells, Chart
from annotator.charts.scale import known, round_scale, tick_label

_AXIS = 24


class Bar(NamedTuple):
    label: str
    value: float | None
    series: str = ""


class Estimate(NamedTuple):
    label: str
    value: float | None
    low: float | None = None
    high: float | None = None
    series: str = ""


class _Rows:
    """Lays out entries: those that share a label stand together, one under another."""

    def __init__(self, entries: Sequence[Bar | Estimate]) -> None:
        self.series = list(dict.fromkeys(entry.series for entry in entries))
        groups: dict[str, list[int]] = {}
        for place, entry in enumerate(entries):
            groups.setdefault(entry.label, []).append(place)
        self.middles = [0.0] * len(entries)
        self.labels: dict[str, float] = {}
        self.height = 0.0
        gap = 8 if len(groups) == len(entries) else 14
        for label, places in groups.items():
            for within, place in enumerate(places):
                self.middles[place] = self.height + gap / 2 + 17 * (within + 0.5)
            self.labels[label] = self.height + (gap + 17 * len(places)) / 2
            self.height += gap + 17 * len(places)

    def canvas(self, numbers: Sequence[str], below: int = 0) -> Canvas:
        canvas = Canvas(self.height + below, room_for(list(self.labels)), room_for(numbers))
        for label, y in self.labels.items():
            canvas.text(0, y, short(label), "end", dx=-8)
        return canvas


@dataclass
class BarChart(Chart):
    """Values from 0 up. Only the first ``most`` are drawn; the CSV has them all."""

    bars: Sequence[Bar]
    _: KW_ONLY
    heading: str = "label"
    most: int | None = None
    top: float | None = None  # the value that fills the width, if not the largest

    @property
    def series_names(self) -> list[str]:
        return list(dict.fromkeys(bar.series for bar in self.bars))

    def draw(self) -> Canvas:
        bars = self.bars[: self.most]
        rows = _Rows(bars)
        canvas = rows.canvas([self.number(bar.value) for bar in bars])
        values = [max(bar.value or 0, 0) if known(bar.value) else 0 for bar in bars]
        top = max([self.top or 0, *values]) or 1
        for bar, value, y in zip(bars, values, rows.middles, strict=True):
            number = self.number(bar.value)
            paint = fill(tone(rows.series.index(bar.series)))
            canvas.rect(0, y - 7.5, value / top, 15, paint, f"{bar.label} {bar.series}: {number}")
            canvas.text(value / top, y, number, colour="faint", dx=6)
        return canvas

    def table(self) -> Iterator[Cells]:
        width = 3 if any(self.series_names) else 2
        yield (self.heading, self.unit, "series")[:width]
        yield from (bar[:width] for bar in self.bars)


@dataclass
class IntervalChart(Chart):
    """A point for each estimate, on a line from ``low`` to ``high``."""

    estimates: Sequence[Estimate]
    _: KW_ONLY
    number_format: str = ".2f"
    heading: str = "label"
    most: int | None = None
    span: tuple[float, ...] = (0,)  # values that the axis must hold
    reference: float | None = None  # marked by a dashed line, such as "no effect"

    @property
    def series_names(self) -> list[str]:
        return list(dict.fromkeys(estimate.series for estimate in self.estimates))

    def draw(self) -> Canvas:
        estimates = self.estimates[: self.most]
        rows = _Rows(estimates)
        numbers = [self.number(e.value) if known(e.value) else "–" for e in estimates]
        canvas = rows.canvas([f" {number}" for number in numbers], below=_AXIS)
        scale = round_scale([*self.span, self.reference, *(v for e in estimates for v in e[1:4])])
        for tick in scale.ticks:
            x = scale.share(tick)
            canvas.line(x, 0, x, rows.height, stroke("grid"))
            label = tick_label(tick, self.number_format)
            canvas.text(x, rows.height + _AXIS / 2, label, "middle", "faint")
        if self.reference is not None:
            x = scale.share(self.reference)
            canvas.line(x, 0, x, rows.height, f'{stroke("faint")} stroke-dasharray="4 3"')
        for (label, value, low, high, name), number, y in zip(
            estimates, numbers, rows.middles, strict=True
        ):
            series, tip = rows.series.index(name), f"{label} {name}: {number}"
            if low is not None and high is not None and known(high - low):
                canvas.line(scale.share(low), y, scale.share(high), y, stroke(tone(series), 2))
                tip += f" ({self.number(low)} to {self.number(high)})"
            if value is not None and known(value):
                canvas.marker(scale.share(value), y, series, tip)
            canvas.text(1, y, number, colour="faint", dx=12)
        return canvas

    def table(self) -> Iterator[Cells]:
        width = 5 if any(self.series_names) else 4
        yield (self.heading, self.unit, "low", "high", "series")[:width]
        yield from (estimate[:width] for estimate in self.estimates)
