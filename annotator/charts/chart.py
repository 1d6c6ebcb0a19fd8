"""What every chart can do: show itself in a page, and be saved as SVG or CSV."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import islice

from django.utils.safestring import SafeString, mark_safe

from annotator.charts.canvas import FILE_WIDTH, LETTER, REM, Canvas, fill, marker, xml
from annotator.charts.scale import known
from predictor.formats.tables import guarded_csv

Cells = Sequence[str | float | None]

_ROWS_READ_ALOUD = 12
_FONT = 'font-family="Helvetica, Arial, sans-serif" font-size="13"'


@dataclass
class Chart(ABC):
    name: str  # in addresses, file names and templates
    title: str
    _: KW_ONLY
    caption: str = ""  # how to read it
    unit: str = "value"  # what the numbers are
    number_format: str = ",.0f"

    @abstractmethod
    def draw(self) -> Canvas: ...

    @abstractmethod
    def table(self) -> Iterator[Cells]:
        """The numbers, headings first."""

    @property
    def series_names(self) -> list[str]:
        return []

    def number(self, value: float | None) -> str:
        return format(value, self.number_format).replace("-", "−") if known(value) else "undefined"

    def summary(self) -> str:
        """What a screen reader says in place of the picture."""
        return "; ".join(
            " ".join(
                self.number(c) if isinstance(c, float) else str(c) for c in row if c is not None
            )
            for row in islice(self.table(), 1, _ROWS_READ_ALOUD + 1)
        )

    def html(self) -> SafeString:
        canvas = self.draw()
        keys = "".join(
            f'<li><svg viewBox="-6 -6 12 12" aria-hidden="true">{marker(n)}</svg>{xml(name)}</li>'
            for n, name in enumerate(self._legend())
        )
        return mark_safe(
            (f'<ul class="legend">{keys}</ul>' if keys else "")
            + f'<div class="plot left-{canvas.left} right-{canvas.right}">'
            f'<svg height="{canvas.height}" role="img" '
            f'aria-label="{xml(self.title)}: {xml(self.summary())}">'
            f"{''.join(canvas.marks)}</svg></div>"
        )

    def svg(self, source: str = "") -> str:
        """A file for a paper or a slide. ``source`` stands under the title."""
        canvas = self.draw()
        head = [
            f'<text x="{REM}" y="28" font-size="16" font-weight="bold" {fill("ink")}>'
            f"{xml(self.title)}</text>",
            f'<text x="{REM}" y="47" {fill("faint")}>{xml(source)}</text>',
        ]
        x, y = FILE_WIDTH, 50
        for number, name in enumerate(self._legend()):
            width = len(name) * LETTER + 28
            if x + width > FILE_WIDTH:
                x, y = REM, y + 20
            head.append(
                f'<g transform="translate({x + 6} {y})">{marker(number)}'
                f'<text x="11" y="4.5" {fill("ink")}>{xml(name)}</text></g>'
            )
            x += width
        top = y + REM
        height = top + canvas.height + REM
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{FILE_WIDTH}" height="{height}" '
            f'viewBox="0 0 {FILE_WIDTH} {height}" role="img" {_FONT}>'
            f"<title>{xml(self.title)}</title><desc>{xml(self.caption)}</desc>"
            f'<rect width="100%" height="100%" {fill("ground")}/>{"".join(head)}'
            f'<svg x="{(canvas.left + 1) * REM}" y="{top}" width="{canvas.file_plot_width}" '
            f'height="{canvas.height}" overflow="visible">{"".join(canvas.marks)}</svg></svg>\n'
        )

    def csv(self) -> str:
        return guarded_csv(
            [c if isinstance(c, str) or known(c) else "" for c in row] for row in self.table()
        )

    def _legend(self) -> list[str]:
        names = self.series_names
        return names if len(names) > 1 else []
