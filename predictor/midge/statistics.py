"""What captions say of each noun, backing off along its hypernyms where they say too little."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import orjson

from predictor.bundled import FIXTURES
from predictor.errors import InputError
from predictor.formats.files import local_file
from predictor.formats.limits import MAX_ANNOTATION_BYTES
from predictor.formats.values import naming
from predictor.midge.taxonomy import Taxonomy

FORMAT_VERSION = 1
SHIPPED = FIXTURES / "midge" / "statistics.json"
EDGE = "#"  # before the first word and after the last
# A word goes with a noun if they are seen together this often.
LEAST_COUNT, LEAST_SHARE = 2, 0.01
ENOUGH = 20

Row = Mapping[str, float]


def key(*words: str) -> str:
    return "|".join(words)


def parts(joined: str) -> list[str]:
    return joined.split("|")


class Statistics:
    def __init__(self, document: Mapping[str, Any]) -> None:
        self.captions: int = document["captions"]
        self.nouns: dict[str, int] = document["nouns"]
        self.plurals: dict[str, str] = document["plurals"]
        self.short_names: dict[str, str] = document["short_names"]
        self.acronyms = frozenset(document["acronyms"])
        self.participles: dict[str, str] = document["participles"]
        self.attribute_classes: dict[str, str] = document["attribute_classes"]
        self.mention_model: dict[str, Any] | None = document["mention_model"]
        self.taxonomy = Taxonomy(**document["taxonomy"])
        self._tables: dict[str, dict[str, Row]] = document["tables"]
        self._below: defaultdict[int, list[str]] = defaultdict(list)
        for noun in self.nouns:
            for sense in self.taxonomy.path(noun):
                self._below[sense].append(noun)

    def table(self, name: str) -> Mapping[str, Row]:
        return self._tables.get(name, {})

    def row(self, table: str, given: str) -> Row:
        return self.table(table).get(given, {})

    def nouns_under(self, sense: int) -> list[str]:
        """The captions' nouns that have this sense or are kinds of it."""
        return self._below.get(sense, [])

    def mentions(self, noun: str) -> int:
        """Of the noun with its synonyms and kinds."""
        return sum(self.nouns[own] for own in self.nouns_under(self.taxonomy.path(noun)[0]))

    def counts(self, table: str, noun: str, enough: int = ENOUGH) -> Row:
        """The row of the noun with its synonyms and kinds, or of its first hypernym with enough."""
        row: Row = {}
        for sense in self.taxonomy.path(noun):
            row = _pooled(self, table, sense)
            if sum(row.values()) >= enough:
                break
        return row

    def widest(self, table: str, noun: str, most: int) -> Row:
        """The row of the noun's highest hypernym that has at most so many counts."""
        rows = (_pooled(self, table, sense) for sense in reversed(self.taxonomy.path(noun)))
        return next((row for row in rows if sum(row.values()) <= most), {})

    def pooled(self, table: str, noun: str) -> Row:
        """The row of the noun with its synonyms and kinds, and no more."""
        return _pooled(self, table, self.taxonomy.path(noun)[0])

    def blended(self, table: str, noun: str) -> Row:
        """Shares: the noun's own counts, made up to ``ENOUGH`` from one hypernym after another."""
        blend: defaultdict[str, float] = defaultdict(float)
        missing = float(ENOUGH)
        for sense in self.taxonomy.path(noun):
            row = _pooled(self, table, sense)
            weight = min(sum(row.values()), missing)
            for outcome, share in shares(row).items():
                blend[outcome] += weight * share
            if not (missing := missing - weight):
                break
        return shares(blend)


@lru_cache(maxsize=20_000)
def _pooled(statistics: Statistics, table: str, sense: int) -> Row:
    total: Counter[str] = Counter()
    for noun in statistics.nouns_under(sense):
        total.update(statistics.row(table, noun))
    return total


def shares(row: Row) -> dict[str, float]:
    total = sum(row.values())
    return {outcome: count / total for outcome, count in row.items()} if total else {}


def likely(row: Row) -> dict[str, float]:
    """The shares of the outcomes that are seen often enough to be used."""
    return {k: p for k, p in shares(row).items() if p >= LEAST_SHARE and row[k] >= LEAST_COUNT}


def likeliest(row: Row, default: str = "") -> str:
    return min(row, key=lambda outcome: (-row[outcome], outcome), default=default)


def summed(row: Row, place: int) -> dict[str, float]:
    """The counts by one part of the outcomes: by the verbs of "sitting|on" for place 0."""
    totals: defaultdict[str, float] = defaultdict(float)
    for outcome, count in row.items():
        totals[parts(outcome)[place]] += count
    return dict(totals)


def load_statistics(path: Path) -> Statistics:
    with naming(path):
        try:
            document = orjson.loads(local_file(path).read(MAX_ANNOTATION_BYTES, "statistics"))
            if document["format_version"] != FORMAT_VERSION:
                raise InputError("these statistics are of another version; learn them again")
            return Statistics(document)
        except (orjson.JSONDecodeError, LookupError, TypeError) as error:
            raise InputError("it is not a statistics file written by “locative learn”") from error


@cache
def shipped_statistics() -> Statistics:
    return load_statistics(SHIPPED)
