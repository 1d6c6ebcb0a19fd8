"""A study's prepositions, with their groups, synonym sets and converses."""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from predictor.bundled import FIXTURES
from predictor.errors import InputError

NONE = "NONE"
SEPARATOR = "|"
PRESETS = ("english", "french")
MAX_PREPOSITIONS = 200
MAX_PREPOSITION_LENGTH = 60


def normalise(word: str) -> str:
    """The written form of a preposition: ``In_Front_Of`` becomes ``in front of``."""
    spaced = unicodedata.normalize("NFC", word).replace("_", " ").replace("’", "'")
    plain = " ".join(spaced.lower().split())
    return NONE if plain == "none" else plain


@dataclass(frozen=True)
class Vocabulary:
    """Prepositions in display order. NONE is always allowed and belongs to no group.

    A converse ``(a, b)`` says that "X is a Y" fits "Y is b X". A word that may hold in both
    orders, such as "near", is its own converse.
    """

    groups: tuple[tuple[str, tuple[str, ...]], ...]
    synonyms: tuple[tuple[str, ...], ...] = ()
    converses: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        _check_words(self.prepositions)
        for name, sets in (("synonym", self.synonyms), ("converse", self.converses)):
            for word in (word for words in sets for word in words):
                if word not in self.prepositions:
                    raise InputError(f"The {name} “{word}” is not one of the prepositions.")
        if repeated := _first_repeat(word for words in self.synonyms for word in words):
            raise InputError(f"“{repeated}” stands in the synonym sets twice.")

    @cached_property
    def prepositions(self) -> tuple[str, ...]:
        return tuple(word for _, words in self.groups for word in words)

    @cached_property
    def choices(self) -> tuple[str, ...]:
        """Everything that can be ticked: the prepositions, then NONE."""
        return (*self.prepositions, NONE)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.choices)}

    @cached_property
    def _synonym_sets(self) -> dict[str, tuple[str, ...]]:
        return {word: words for words in self.synonyms for word in words}

    def synonyms_of(self, word: str) -> tuple[str, ...]:
        """The word's synonym set, itself included. Unknown words stand alone."""
        return self._synonym_sets.get(word, (word,))

    def meaning(self, word: str) -> str:
        """The word that stands for this word's whole synonym set."""
        return self.synonyms_of(word)[0]

    def checked(self, words: Iterable[str]) -> tuple[str, ...]:
        """One answer's words, normalised and in display order; InputError if it is not valid."""
        ticked = {normalise(word) for word in words}
        if not ticked:
            raise InputError(f"Tick at least one preposition, or {NONE}.")
        if unknown := sorted(ticked - self._places.keys()):
            shown = unknown[0][:MAX_PREPOSITION_LENGTH]
            raise InputError(f"“{shown}” is not a preposition of this study.")
        if NONE in ticked and len(ticked) > 1:
            raise InputError(f"{NONE} stands alone: it cannot be ticked with a preposition.")
        return tuple(sorted(ticked, key=self._places.__getitem__))

    def to_dict(self) -> dict[str, Any]:
        return {
            "groups": [{"name": name, "prepositions": list(words)} for name, words in self.groups],
            "synonyms": [list(words) for words in self.synonyms],
            "converses": [list(words) for words in self.converses],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Vocabulary":
        try:
            groups = tuple((str(g["name"]), _words(g["prepositions"])) for g in data["groups"])
            synonyms = tuple(_words(words) for words in data.get("synonyms", ()))
            converses = tuple((a, b) for a, b in map(_words, data.get("converses", ())))
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                "A vocabulary needs “groups”, each with a “name” and a list of “prepositions”; "
                "“synonyms” are lists of words, and “converses” lists of two words."
            ) from error
        return cls(groups, synonyms, converses)


@cache
def preset(name: str = "english") -> Vocabulary:
    """A vocabulary that ships with Locative. ``english`` is Muscat and Belz's 38."""
    if name not in PRESETS:
        raise InputError(f"There is no vocabulary “{name}”. Choose from: {', '.join(PRESETS)}.")
    path = FIXTURES / "vocabularies" / f"{name}.json"
    return Vocabulary.from_dict(json.loads(path.read_bytes()))


def _words(words: object) -> tuple[str, ...]:
    if not isinstance(words, list | tuple):
        raise TypeError("not a list of words")
    return tuple(normalise(word) for word in words)


def _first_repeat(words: Iterable[str]) -> str | None:
    seen: set[str] = set()
    for word in words:
        if word in seen:
            return word
        seen.add(word)
    return None


def _check_words(words: tuple[str, ...]) -> None:
    if not 1 <= len(words) <= MAX_PREPOSITIONS:
        raise InputError(f"A vocabulary holds 1 to {MAX_PREPOSITIONS} prepositions.")
    if NONE in words:
        raise InputError(f"Leave {NONE} out of the vocabulary: it is always offered.")
    for word in words:
        if not 1 <= len(word) <= MAX_PREPOSITION_LENGTH or SEPARATOR in word:
            raise InputError(
                f"“{word[:MAX_PREPOSITION_LENGTH]}” cannot be a preposition: use 1 to "
                f"{MAX_PREPOSITION_LENGTH} characters, without “{SEPARATOR}”."
            )
    if repeated := _first_repeat(words):
        raise InputError(f"“{repeated}” stands in the vocabulary twice.")
