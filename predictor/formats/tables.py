"""CSV as people save it: with a BOM, semicolons or tabs, any header case, title and blank rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import IO

from predictor.errors import InputError
from predictor.formats.files import NOT_UTF8
from predictor.formats.limits import MAX_LINE_BYTES
from predictor.formats.values import quoted

DELIMITERS = ",;\t"
MAX_TITLE_ROWS = 20
MAX_HEADER_LENGTH = 10_000

# A spreadsheet that expects semicolons or tabs starts a new cell at each, even inside ours.
_CELL_START, _FORMULA = r"(?<![^;\t\r\n])", r"(?='*[=+\-@\t\r])"
_UNGUARDED, _GUARD = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")


class NoHeaderError(InputError):
    """The table lacks the columns asked for, so it may be a table of another kind."""

    is_near_miss = False  # it has most of them


def table_rows(
    stream: IO[bytes],
    columns: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, Sequence[str]] | None = None,
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and its trimmed cells: ``columns``, then ``optional``, in that order.

    An optional column that the table lacks is empty. ``aliases`` gives columns other headings.
    """
    lines = text_lines(stream)
    head = list(islice(lines, MAX_TITLE_ROWS + 1))
    start, delimiter, header = _find_header(head, columns, aliases or {})
    places = [_place(header, name, aliases or {}) for name in (*columns, *optional)]
    width = len(header)
    titles = [header[place].strip() if place >= 0 else "" for place in places]
    body = chain(head[start:], lines)
    # Strict, or a quote left open would swallow the rest of the file.
    rows = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start
    try:
        for row in rows:
            first, line = line + 1, start + rows.line_num
            if len(row) > width and any(map(str.strip, row[width:])):
                raise InputError(
                    f"line {first} has {len(row)} cells but the header has {width}; "
                    f"put quotes around a cell that holds {quoted(delimiter)}"
                )
            row += [""] * (width + 1 - len(row))  # the last is what absent columns read
            cells = [row[place].strip() for place in places]
            if cells == titles or not any(cells):  # joined files repeat their header
                continue
            yield first, cells
    except csv.Error as error:
        raise InputError(f"line {line + 1} is not valid CSV ({error}); check its quotes") from error


def text_lines(stream: IO[bytes]) -> Iterator[str]:
    """The lines of a UTF-8 file, with their endings."""
    with io.TextIOWrapper(stream, encoding="utf-8-sig", newline="") as reader:
        try:
            while line := reader.readline(MAX_LINE_BYTES):
                if len(line) == MAX_LINE_BYTES:
                    raise InputError(f"a line is over the limit of {MAX_LINE_BYTES:,} characters")
                yield line
        except UnicodeDecodeError as error:
            raise InputError(NOT_UTF8) from error


def guard_cell(cell: str) -> str:
    """Text that a spreadsheet will not run as a formula. Not for numbers."""
    return _UNGUARDED.sub("'", cell)


def guarded_csv(rows: Iterable[Iterable[object]]) -> str:
    """A table as CSV, with every text cell guarded."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def unguard_cell(cell: str) -> str:
    """Undo ``guard_cell``."""
    return _GUARD.sub("", cell) if "'" in cell else cell


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def _place(header: list[str], name: str, aliases: Mapping[str, Sequence[str]]) -> int:
    headings = [_heading(cell) for cell in header]
    for heading in map(_heading, (name, *aliases.get(name, ()))):
        if headings.count(heading) > 1:
            raise InputError(f"two columns are headed {quoted(name)}")
        if heading in headings:
            return headings.index(heading)
    return -1


def _find_header(
    head: list[str], columns: Sequence[str], aliases: Mapping[str, Sequence[str]]
) -> tuple[int, str, list[str]]:
    """The first line that names every column: its number, its delimiter and its headings."""
    fewest = list(columns)
    for number, line in enumerate(head, 1):
        for delimiter in DELIMITERS:
            cells = csv.reader(
                [line[:MAX_HEADER_LENGTH]], delimiter=delimiter, skipinitialspace=True
            )
            header = next(cells, [])
            missing = [name for name in columns if _place(header, name, aliases) < 0]
            if not missing:
                return number, delimiter, header
            fewest = min(fewest, missing, key=len)
    if not any(map(str.strip, head)):
        raise NoHeaderError("it is empty")
    error = NoHeaderError(
        f"it needs a header row with the columns {', '.join(columns)}"
        + (f"; {', '.join(fewest)} not found" if len(fewest) < len(columns) else "")
    )
    error.is_near_miss = len(fewest) < len(columns) / 2
    raise error
