"""How captions join two nouns: by a verb, a preposition, both, or "and"."""

from collections import defaultdict
from functools import lru_cache
from math import sqrt

from predictor.midge.statistics import Row, Statistics, key, likely, parts, shares, summed

Links = dict[tuple[str, str], float]  # by verb and preposition; either may be ""
_ENOUGH = 40
_KINSHIP = 0.55  # what another subject's captions are worth, for each step between the two
_PRIOR_WEIGHT = 2.0
_LAYOUT_SMOOTHING = 15
_WELL_KNOWN, _NEAR_KIN = 100, 5  # mentions, and steps between two nouns


@lru_cache(maxsize=50_000)
def between(statistics: Statistics, first: str, second: str) -> Links:
    """P(link | both nouns): captions of the pair, then of like subjects, then of each alone."""
    taxonomy = statistics.taxonomy
    first = taxonomy.pooled(first)
    weights: defaultdict[tuple[str, str], float] = defaultdict(float)
    for subject, links in _by_subject(statistics, taxonomy.pooled(second)).items():
        worth = kinship(statistics, first, subject)
        for link, count in links.items():
            weights[link] += worth * count
    after_first, before_second = after(statistics, first), before(statistics, second)
    prior = {link: sqrt(after_first.get(link, 0) * p) for link, p in before_second.items()}
    prior_total = sum(prior.values()) or 1
    total = sum(weights.values()) + _PRIOR_WEIGHT
    return {
        link: (weight + _PRIOR_WEIGHT * prior[link] / prior_total) / total
        for link, weight in weights.items()
    }


@lru_cache(maxsize=200_000)
def kinship(statistics: Statistics, noun: str, other: str) -> float:
    """What the captions of another noun are worth as evidence about this one."""
    taxonomy = statistics.taxonomy
    same = taxonomy.path(noun)[0] in taxonomy.path(other)
    return 1.0 if same else _KINSHIP ** taxonomy.steps(noun, other)


@lru_cache(maxsize=10_000)
def after(statistics: Statistics, noun: str) -> Links:
    return {_pair(link): p for link, p in shares(_after_counts(statistics, noun)).items()}


@lru_cache(maxsize=10_000)
def before(statistics: Statistics, noun: str) -> Links:
    return {_pair(link): p for link, p in shares(_before_counts(statistics, noun)).items()}


@lru_cache(maxsize=10_000)
def words_after(statistics: Statistics, noun: str) -> tuple[Row, Row]:
    """The verbs that the noun is the subject of, and the prepositions that follow it."""
    counts = _after_counts(statistics, noun)
    return likely(summed(counts, 0)), likely(summed(counts, 1))


@lru_cache(maxsize=10_000)
def words_before(statistics: Statistics, noun: str) -> tuple[Row, Row]:
    """The verbs that the noun is the object of, and the prepositions that come before it."""
    counts = _before_counts(statistics, noun)
    direct = {link: count for link, count in counts.items() if link.endswith("|")}
    return likely(summed(direct, 0)), likely(summed(counts, 1))


@lru_cache(maxsize=4)
def by_verb(statistics: Statistics) -> dict[str, Row]:
    """How often each preposition follows each verb; "" stands for a direct object."""
    table: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for row in statistics.table("before").values():
        for outcome, count in row.items():
            _, verb, preposition = parts(outcome)
            table[verb][preposition] += count
    return {verb: dict(row) for verb, row in table.items()}


def layouts_before(by_person: bool) -> str:
    return "layouts of people before" if by_person else "layouts of things before"


@lru_cache(maxsize=50_000)
def layout_odds(
    statistics: Statistics, first: str, words: tuple[str, ...], second: str, layout: str
) -> float:
    """How much likelier the boxes' layout is with these words between these nouns than with any.

    The feet of one who is "on" a couch reach the floor; a rider's do not.
    """
    usual = shares(statistics.row("layouts", "")).get(layout)
    if not usual:
        return 1.0
    rows = [statistics.row("layouts", word) for word in words]
    seen = sum(row.get(layout, 0) for row in rows) + _LAYOUT_SMOOTHING * usual
    anywhere = seen / (sum(sum(row.values()) for row in rows) + _LAYOUT_SMOOTHING)
    table = layouts_before(statistics.taxonomy.is_a(first, "person"))
    own = statistics.pooled(table, statistics.taxonomy.pooled(second)) if second else {}
    total = sum(count for outcome, count in own.items() if outcome.rpartition("|")[0] in words)
    seen = sum(own.get(key(word, layout), 0) for word in words) + _LAYOUT_SMOOTHING * anywhere
    return seen / (total + _LAYOUT_SMOOTHING) / usual


@lru_cache(maxsize=50_000)
def is_unheard_of(
    statistics: Statistics, first: str, words: tuple[str, ...], second: str, least: float
) -> bool:
    """Whether captions know both nouns well, and link the like of them by these words in no more
    than the ``least`` share of the first's mentions."""
    first, second = map(statistics.taxonomy.pooled, (first, second))
    if min(statistics.nouns.get(noun, 0) for noun in (first, second)) < _WELL_KNOWN:
        return False
    seen = sum(
        count * kinship(statistics, first, subject)
        for subject, links in _by_subject(statistics, second).items()
        if kinship(statistics, first, subject) >= _KINSHIP**_NEAR_KIN
        for (_, word), count in links.items()
        if word in words
    )
    return seen <= least * statistics.mentions(first)


def _after_counts(statistics: Statistics, noun: str) -> Row:
    return statistics.counts("after", statistics.taxonomy.pooled(noun), _ENOUGH)


def _before_counts(statistics: Statistics, noun: str) -> Row:
    totals: defaultdict[str, float] = defaultdict(float)
    for links in _by_subject(statistics, statistics.taxonomy.pooled(noun)).values():
        for link, count in links.items():
            totals[key(*link)] += count
    return totals


@lru_cache(maxsize=10_000)
def _by_subject(statistics: Statistics, noun: str) -> dict[str, Links]:
    subjects: defaultdict[str, Links] = defaultdict(dict)
    for outcome, count in statistics.counts("before", noun, _ENOUGH).items():
        subject, verb, preposition = parts(outcome)
        subjects[subject][verb, preposition] = count
    return dict(subjects)


def _pair(link: str) -> tuple[str, str]:
    verb, preposition = parts(link)
    return verb, preposition
