"""SVG marks. Across, places are shares of the plot's width; down, they are pixels.

So a chart fills any screen while its text keeps its size. Colours are attributes, which a saved
file needs; in a page, the classes of ``charts.css`` override them to follow the theme.
"""

import math
import re
from collections.abc import Sequence
from html import escape

FILE_WIDTH = 640
REM = 16
LETTER = 7  # a generous mean width of a letter, in pixels
LONGEST_LABEL = 24
SERIES = 4
COLOURS = {
    "ink": "#1b1d26",
    "faint": "#5a5d69",
    "grid": "#dededa",
    "ground": "#ffffff",
    "blank": "#f3f3f0",
    "s0": "#4338ca",
    "s1": "#c2610c",
    "s2": "#0b7f77",
    "s3": "#85878f",
}
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def xml(text: object) -> str:
    return escape(_NOT_XML.sub(" ", str(text)))


def short(label: str, most: int = LONGEST_LABEL) -> str:
    return label if len(label) <= most else f"{label[: most - 1]}…"


def room_for(labels: Sequence[str]) -> int:
    """The margin, in rem, that holds the longest of these labels."""
    return math.ceil((max((len(short(label)) for label in labels), default=0) * LETTER + 8) / REM)


def tone(series: int) -> str:
    return f"s{series % SERIES}"


def fill(colour: str) -> str:
    return f'class="fill-{colour}" fill="{COLOURS[colour]}"'


def stroke(colour: str, width: float = 1) -> str:
    return f'class="stroke-{colour}" stroke="{COLOURS[colour]}" stroke-width="{width}" fill="none"'


class Canvas:
    """``left`` and ``right`` are margins in rem, outside the plot, where labels go."""

    def __init__(self, height: float, left: int = 0, right: int = 0) -> None:
        self.height, self.left, self.right = math.ceil(height), left, right
        self.marks: list[str] = []

    @property
    def file_plot_width(self) -> int:
        return FILE_WIDTH - (self.left + self.right + 2) * REM

    def add(self, mark: str) -> None:
        self.marks.append(mark)

    def text(
        self, x: float, y: float, text: str, anchor: str = "start", colour: str = "ink", dx: int = 0
    ) -> None:
        """``y`` is the middle of the letters."""
        self.add(
            f'<text x="{x:.2%}" dx="{dx}" y="{y + 4.5:.1f}" text-anchor="{anchor}" {fill(colour)}>'
            f"{xml(text)}</text>"
        )

    def rect(self, x: float, y: float, width: float, height: float, paint: str, tip: str) -> None:
        self.add(
            f'<rect x="{x:.2%}" y="{y:.1f}" width="{width:.2%}" height="{height:.1f}" rx="2" '
            f"{paint}><title>{xml(tip)}</title></rect>"
        )

    def line(self, x1: float, y1: float, x2: float, y2: float, paint: str) -> None:
        self.add(f'<line x1="{x1:.2%}" y1="{y1:.1f}" x2="{x2:.2%}" y2="{y2:.1f}" {paint}/>')

    def marker(self, x: float, y: float, series: int, tip: str) -> None:
        self.add(
            f'<svg x="{x:.2%}" y="{y:.1f}" overflow="visible">{marker(series, tip)}</svg>',
        )

    def path(self, points: Sequence[tuple[float, float]], paint: str) -> None:
        width = self.file_plot_width
        steps = " ".join(f"{x * width:.1f},{y:.1f}" for x, y in points)
        self.add(
            f'<svg height="{self.height}" viewBox="0 0 {width} {self.height}" overflow="visible" '
            f'preserveAspectRatio="none"><polyline points="{steps}" {paint} '
            'stroke-linejoin="round" vector-effect="non-scaling-stroke"/></svg>'
        )


def marker(series: int, tip: str = "") -> str:
    """A shape around the origin. Series differ in shape too, so colour is never needed."""
    shapes = (
        "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
        "M-4-4h8v8h-8z",
        "M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z",
        "M0-5l5 9h-10z",
    )
    title = f"<title>{xml(tip)}</title>" if tip else ""
    return f'<path d="{shapes[series % SERIES]}" {fill(tone(series))}>{title}</path>'
