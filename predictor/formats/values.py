"""Checks on single values from a file. Messages give the cause; ``naming`` adds the place."""

import re
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from predictor.errors import InputError
from predictor.formats.limits import MAX_COORDINATE, MAX_LABEL_LENGTH, MAX_SIDE

# Control characters and lone surrogates: no database, terminal or JSON writer takes them all.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
_DECIMAL_COMMA = re.compile(r"\s*-?\d+,(\d{1,2}|\d{4,})\s*|\s*-?0,\d+\s*")
_THOUSANDS_OR_DECIMAL = re.compile(r"\s*-?\d{1,3},\d{3}\s*")


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put the file, line or field in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


def printable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text)


def quoted(value: object) -> str:
    """A value as a message shows it: short, and safe to print."""
    shown = value if isinstance(value, str) else reprlib.repr(value)
    return f"“{printable(shown[:60])}{'…' if len(shown) > 60 else ''}”"


def number(value: object, what: str) -> float:
    """A finite number, also from text. Whole numbers come back as ints."""
    if type(value) is int and -MAX_COORDINATE <= value <= MAX_COORDINATE:
        return value
    if value is None or value == "":
        raise InputError(f"{what} is missing")
    if isinstance(value, str) and "," in value:
        if _DECIMAL_COMMA.fullmatch(value):
            value = value.replace(",", ".")
        elif _THOUSANDS_OR_DECIMAL.fullmatch(value):
            raise InputError(
                f"{what} is {quoted(value)}, where the comma could mark decimals or thousands; "
                "write decimals with a point, and thousands with no mark"
            )
    try:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise ValueError(value)
        found = float(value)
    except (ValueError, OverflowError):
        raise InputError(f"{what} is {quoted(value)}, not a number") from None
    if not -MAX_COORDINATE <= found <= MAX_COORDINATE:  # NaN fails this too
        raise InputError(f"{what} is {quoted(value)}, not a number of a usable size")
    return int(found) if found.is_integer() else found


def optional_number(value: object, what: str) -> float | None:
    return None if value is None or value == "" else number(value, what)


def declared_size(width: object, height: object) -> tuple[int, int] | None:
    """The image size that an annotation states; None where it is 0, missing or nonsense."""
    try:
        size = round(number(width, "width")), round(number(height, "height"))
    except InputError:
        return None
    return size if 0 < min(size) <= max(size) <= MAX_SIDE else None


def text(value: object, what: str, limit: int = MAX_LABEL_LENGTH) -> str:
    """A label or name, without the space around it. A whole number serves as its digits."""
    if type(value) is int:
        value = str(value)
    if value is not None and not isinstance(value, str):
        raise InputError(f"{what} is {quoted(value)}, not text")
    found = (value or "").strip()
    if not found:
        raise InputError(f"{what} is missing")
    if len(found) > limit:
        raise InputError(f"{what} {quoted(found)} is over the limit of {limit} characters")
    if not found.isprintable() and _UNWRITABLE.search(found):
        raise InputError(f"{what} {quoted(found)} holds a control character")
    return found


def mapping(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} is missing" if value is None else f"{what} is not an object")
    return value


def sequence(value: object, what: str) -> list[Any]:
    """A list; one that is absent is empty."""
    if value is None:
        return []
    if not isinstance(value, list):
        raise InputError(f"{what} is not a list")
    return value


def flag(value: object, what: str) -> bool:
    """True or false, as JSON or a spreadsheet writes it; absent is false."""
    if value is None or isinstance(value, bool):
        return bool(value)
    word = str(value).strip().lower() if isinstance(value, str | int | float) else None
    if word in ("true", "yes", "1", "1.0"):
        return True
    if word in ("false", "no", "0", "0.0", ""):
        return False
    raise InputError(f"{what} is {quoted(value)}, not true or false")
