"""Axes with round ticks."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Scale(NamedTuple):
    low: float
    high: float
    ticks: list[float]

    def share(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


def known(value: float | None) -> bool:
    return value is not None and math.isfinite(value)


def round_scale(values: Iterable[float | None], steps: int = 5, whole: bool = False) -> Scale:
    """The tightest axis of about ``steps`` round steps that holds the values."""
    finite = [value for value in values if value is not None and known(value)]
    low, high = min(finite, default=0), max(finite, default=1)
    if high - low < 1e-9 * max(abs(high), 1):
        high = low + max(abs(low), 1)
    rough = max((high - low) / steps, 1 if whole else 0)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough * (1 - 1e-9))
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    ticks = [round(number * step, 12) for number in range(first, last + 1)]
    return Scale(ticks[0], ticks[-1], ticks)


def tick_label(value: float, number_format: str) -> str:
    if number_format.endswith("%"):
        return f"{value * 100:g}%"
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if abs(value) >= size and not value % (size / 10):
            return f"{value / size:g}{suffix}"
    return f"{value:,g}"
