"""Whether a noun is given ("the sky"), new ("a boy") or mass ("grass"), and how many there are."""

from functools import lru_cache

from predictor.midge.salience import LARGEST_COUNT
from predictor.midge.statistics import Statistics, key, likeliest, likely
from predictor.midge.words import AMOUNTS, NUMERALS

_KNOWN, _ENOUGH = 3, 5
_CLEAR_MAJORITY, _NEARLY_ALWAYS = 2, 10
_ALWAYS_COUNTED = 3
_FITS_ANY_NOUN = ("several", "a couple of", "many")


@lru_cache(maxsize=10_000)
def is_mass(statistics: Statistics, noun: str) -> bool:
    """Mostly bare, and seldom counted: "sheep" is often bare too."""
    # "Fish" is bare on a plate, not in a box; so are "groom" and "head" in some phrases.
    if statistics.taxonomy.is_a(noun, "animal", "person", "body part"):
        return False
    if statistics.attribute_classes.get(noun) == "material" and not statistics.row("amounts", noun):
        return True
    for sense in statistics.taxonomy.path(noun):
        # One vote a noun: "fruit" is often written, but most fruits are counted.
        kin = [noun] if _is_known(statistics, noun) else statistics.nouns_under(sense)
        if votes := [_is_bare(statistics, one) for one in kin if _is_known(statistics, one)]:
            return sum(votes) > len(votes) / 2
    return False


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
        seen = statistics.row("determiners", noun)
        always = seen.get("the", 0) > _NEARLY_ALWAYS * seen.get("", 0)  # "the sun"
        return "the" if given and (place or always) else ""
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


@lru_cache(maxsize=10_000)
def _bare_and_counted(statistics: Statistics, noun: str) -> tuple[float, float]:
    seen, plurals = statistics.row("determiners", noun), statistics.row("amounts", noun)
    # "A bunch of" goes before mass nouns too.
    plural = sum(count for words, count in plurals.items() if not words.endswith(" of"))
    return seen.get("", 0), seen.get("a", 0) + plural


def _is_known(statistics: Statistics, noun: str) -> bool:
    bare, counted = _bare_and_counted(statistics, noun)
    return bare >= _ENOUGH or counted >= _KNOWN


def _is_bare(statistics: Statistics, noun: str) -> bool:
    bare, counted = _bare_and_counted(statistics, noun)
    return bare > _CLEAR_MAJORITY * counted
