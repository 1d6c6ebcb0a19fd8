"""Whether a noun is given ("the sky"), new ("a boy") or mass ("grass"), and how many there are."""

from functools import lru_cache

from predictor.midge.salience import LARGEST_COUNT
from predictor.midge.statistics import Row, Statistics, key, likeliest, likely
from predictor.midge.words import AMOUNTS, NUMERAL, NUMERALS

_ENOUGH = 5
_CLEAR_MAJORITY = 2
_ALWAYS_COUNTED = 3
_FITS_ANY_NOUN = ("several", "a couple of", "many")


@lru_cache(maxsize=10_000)
def is_mass(statistics: Statistics, noun: str) -> bool:
    """Mostly bare, and seldom counted: "sheep" is often bare too."""
    if statistics.taxonomy.is_a(noun, "animal"):  # "fish" is bare on a plate, not in a box
        return False
    seen = _seen(statistics, "determiners", noun)
    counted = seen.get("a", 0) + statistics.row("amounts", noun).get(NUMERAL, 0)
    return seen.get("", 0) > _CLEAR_MAJORITY * counted


@lru_cache(maxsize=10_000)
def is_given(statistics: Statistics, noun: str, modified: bool = False) -> bool:
    """Only the noun's own captions count: "the" is never safe for a noun they lack."""
    seen = statistics.row("modified determiners" if modified else "determiners", noun)
    rival = max(seen.get("a", 0), seen.get("", 0))
    return seen.get("the", 0) >= _ENOUGH and seen["the"] > rival


def is_countable(statistics: Statistics, noun: str) -> bool:
    """Two patches of grass or of sky are not two grasses or skies."""
    seen = statistics.row("determiners", noun)
    unique = seen.get("the", 0) > _ENOUGH * (1 + seen.get("a", 0))
    return not (unique or is_mass(statistics, noun))


def determiner(statistics: Statistics, noun: str, *, modified: bool, place: bool) -> str:
    """For a singular. ``place`` says that something is in, on or by it: "in the grass"."""
    given = is_given(statistics, noun, modified)
    if is_mass(statistics, noun):
        return "the" if given and place else ""
    return "the" if given and (place or not is_countable(statistics, noun)) else "a"


@lru_cache(maxsize=10_000)
def amounts(
    statistics: Statistics, noun: str, number: int, style: str, subject: bool, after_plural: bool
) -> tuple[str, ...]:
    """The true ways to say how many, the best first. A bare plural is ""."""
    exact = NUMERALS.get(number, str(number))
    fitting = [words for words, (least, most) in AMOUNTS.items() if least <= number <= most]
    paired = likely(statistics.counts("amounts", noun))
    usual = {words: paired[words] for words in fitting if words in paired}
    vague = likeliest(usual, next(words for words in _FITS_ANY_NOUN if words in fitting))
    if style != "auto":
        return ({"exact": exact, "vague": vague, "bare": ""}[style],)
    styles = statistics.row("amount styles", amount_key(number, subject))
    # One number a sentence is enough: "two people on horses".
    if (
        not subject
        and likeliest(styles) == "bare"
        and (after_plural or number > _ALWAYS_COUNTED + 1)
    ):
        return "", exact if number in NUMERALS else vague
    if number <= _ALWAYS_COUNTED + (not subject) or styles.get("exact", 0) > styles.get("vague", 0):
        return exact, vague
    return (vague, exact) if number in NUMERALS else (vague,)


def amount_key(number: int, subject: bool) -> str:
    return key(str(min(number, LARGEST_COUNT)), "subject" if subject else "later")


def _seen(statistics: Statistics, table: str, noun: str) -> Row:
    own = statistics.row(table, noun)
    return own if sum(own.values()) >= _ENOUGH else statistics.counts(table, noun)
