"""From a detector's label to the noun that people write, in its singular and plural."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from predictor.midge.statistics import ENOUGH, LEAST_COUNT, Statistics
from predictor.midge.taxonomy import ROOT, singulars
from predictor.sentences import display_name

if TYPE_CHECKING:
    from inflect import engine

_COMMONER = 3  # a synonym must be this many times as common to replace a label
_ALWAYS_BARE = 10  # mentions
_NAMELESS = "object"
_ARTICLE = re.compile("^(an?|the) ")  # open-vocabulary detectors are asked for "a dog"


class Noun(NamedTuple):
    words: str  # as written: "TV monitor"
    entry: str  # as the statistics know it; "" if they do not
    plural: bool = False  # the label itself is: "skis"


def label_words(label: str) -> str:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", display_name(label))
    return " ".join(spaced.split()).rstrip(". ")


@lru_cache(maxsize=10_000)
def noun_for(statistics: Statistics, label: str, keep_label: bool = False) -> Noun:
    written = _ARTICLE.sub("", label_words(label))
    if not any(map(str.isalpha, written)):  # a class number, from a dataset without names
        return Noun(_NAMELESS, "")
    name = written.lower()
    taxonomy = statistics.taxonomy
    if name == "people":
        return Noun(name, "person", plural=True)
    if not keep_label:
        name = _usual_name(statistics, name)
    entry = taxonomy.entry(name)
    last = name.split()[-1]
    plural = " of " not in name and _is_plural(statistics, last)
    if plural:
        entry = next((form for form in singulars(entry) if form in statistics.nouns), entry)
    capitals = {word.lower() for word in written.split() if word.isupper() and len(word) <= 4}
    words = (
        word.upper()
        if word in statistics.acronyms or (word in capitals and not _is_known(statistics, word))
        else word
        for word in name.split()
    )
    return Noun(" ".join(words), entry, plural)


@lru_cache(maxsize=10_000)
def plural_of(statistics: Statistics, noun: Noun) -> str:
    if noun.plural:
        return noun.words
    head, of, rest = noun.words.partition(" of ")
    start, space, last = head.rpartition(" ")
    if last.isupper() or not re.fullmatch("[a-z-]*[a-z]", last):
        plural = f"{last}s"
    else:
        plural = statistics.plurals.get(last) or unseen_plural(last)
    return f"{start}{space}{plural}{of}{rest}"


@lru_cache(maxsize=10_000)
def indefinite_article(statistics: Statistics, word: str) -> str:
    if word.isupper():
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    a, an = (statistics.row("bigrams", article).get(word, 0) for article in ("a", "an"))
    if max(a, an) >= LEAST_COUNT:
        return "a" if a > an else "an"
    if re.match(r"[ai8]|e[^uw]|o[^nu]|1[18](?!\d)", word):
        return "an"
    if re.match("[bcdgjkpqtvwz]|[flmnrs][aeiouhlrtw]|h[aiu]", word) or not word[0].isascii():
        return "a"
    return str(_inflect().a(word)).split()[0]


def unseen_plural(word: str) -> str:
    """Count nouns with these endings are regular."""
    if re.search("(ag|er|or|ck|ng|nt|ow|rd|all|ane|ave|le|ite|ote)$", word) and not word.endswith(
        "deer"
    ):
        return f"{word}s"
    return str(_inflect().plural_noun(word))


@cache
def _inflect() -> "engine":
    """Imported only for unusual words that the captions lack: it takes a second."""
    import inflect

    return inflect.engine()


def _usual_name(statistics: Statistics, name: str) -> str:
    if name in statistics.short_names or " " in name:
        return statistics.short_names.get(name, name)
    senses, counts = statistics.taxonomy.senses, statistics.nouns
    sense = senses.get(name, ROOT)
    if sense == ROOT or statistics.taxonomy.is_a(name, "person"):
        return name
    # Only a label of the captions' own boxes is sure to be meant in this sense: a mitt is no hand.
    labels = (statistics.mention_model or {}).get("labels", {})
    synonyms = (n for n in statistics.nouns_under(sense) if n in labels and senses.get(n) == sense)
    commonest = max(synonyms, key=counts.__getitem__, default=name)
    common = counts.get(commonest, 0) >= max(ENOUGH, _COMMONER * counts.get(name, 0))
    return commonest if common else name


def _is_known(statistics: Statistics, word: str) -> bool:
    return word in statistics.taxonomy.senses or word in statistics.table("bigrams")


def _is_plural(statistics: Statistics, word: str) -> bool:
    senses = statistics.taxonomy.senses
    if word not in senses:
        return (
            any(form in senses for form in singulars(word)) or word in statistics.plurals.values()
        )
    # "glasses" and "scissors" have entries of their own, like "bus" and "lens".
    if any(statistics.plurals.get(form) == word for form in singulars(word)):
        return True
    seen = statistics.row("determiners", word)
    if word.endswith("s") and not word.endswith(("ss", "us", "is", "as", "os", "ns")):
        return seen.get("a", 0) <= seen.get("", 0)
    if word.endswith("s"):
        return word in statistics.plurals and not seen.get("a")
    if statistics.plurals.get(word) == word:  # "cattle" never follows "a", as "sheep" does
        bare = seen.get("", 0) >= _ALWAYS_BARE and not seen.get("a")
        return bare and statistics.taxonomy.is_a(word, "animal")
    return word in statistics.plurals.values()  # "teeth"
