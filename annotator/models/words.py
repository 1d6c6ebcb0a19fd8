"""Sets of prepositions as one column, which the database can group and compare."""

from collections.abc import Iterable

from predictor.vocabulary import SEPARATOR


def join_words(words: Iterable[str]) -> str:
    return SEPARATOR.join(words)


def split_words(stored: str) -> tuple[str, ...]:
    return tuple(stored.split(SEPARATOR)) if stored else ()
