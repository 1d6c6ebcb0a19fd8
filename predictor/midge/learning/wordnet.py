"""Reads hypernyms and attribute classes from WordNet's database files.

NLTK's reader refuses the copy that Linux distributions ship, which has no ``lexnames`` file.
"""

import json
import os
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from predictor.bundled import FIXTURES
from predictor.errors import InputError
from predictor.midge.taxonomy import ROOT, Taxonomy

_HYPERNYM, _INSTANCE_OF, _SIMILAR, _ATTRIBUTE, _ANTONYM = "@", "@i", "&", "=", "!"
# Each kind, as a word and the place of the sense among that word's senses.
_KINDS = {
    "thing": ("physical entity", 0),
    "person": ("person", 0),
    "animal": ("animal", 0),
    "clothing": ("clothing", 0),
    "body part": ("body part", 0),
    "food": ("food", 1),
    "furniture": ("furniture", 0),
    "artifact": ("artifact", 0),
    "location": ("location", 0),
    "structure": ("structure", 0),
    "facility": ("facility", 0),
    "way": ("way", 5),
    "land": ("geological formation", 0),
    "water": ("body of water", 0),
}


class Synset(NamedTuple):
    words: list[str]
    pointers: dict[str, str]  # the first target of each kind of pointer
    satellite: bool


def find_wordnet(folder: Path | None = None) -> Traversable:
    if folder is not None:
        if not (folder / "data.noun").is_file():
            raise InputError(f"{folder}: it holds no WordNet database (data.noun is missing).")
        return folder
    for place in _usual_places():
        if (place / "data.noun").is_file():
            return place
    raise InputError(
        "Learning needs WordNet: run python -m nltk.downloader wordnet, or install your system's "
        "wordnet-base package, or name its folder with --wordnet."
    )


def _usual_places() -> Iterator[Traversable]:
    yield Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
    with suppress(ImportError):
        import nltk

        for root in map(Path, nltk.data.path):
            yield root / "corpora" / "wordnet"
            if (archive := root / "corpora" / "wordnet.zip").is_file():
                yield zipfile.Path(archive, "wordnet/")


class WordNet:
    def __init__(self, folder: Traversable) -> None:
        self._nouns, self._noun_senses = _read(folder, "noun")
        self._adjectives, self._adjective_senses = _read(folder, "adj")
        with (folder / "data.noun").open("r", encoding="utf-8") as lines:
            self.notice = " ".join(
                word for line in lines if line.startswith(" ") for word in line.split()[1:]
            )
        self._kinds = {kind: self._noun_senses[word][n] for kind, (word, n) in _KINDS.items()}
        self._chosen = {word: self._visible_sense(word) for word in self._noun_senses}
        # Words whose first sense is not the one in photos.
        listed = json.loads((FIXTURES / "midge" / "senses.json").read_bytes())
        self._corrected = {word: self._chosen[same] for word, same in listed["same as"].items()}
        for word, hypernym in listed["a kind of"].items():
            above = self._chosen[hypernym]
            kinds = (
                sense for sense in self._noun_senses.get(word, []) if above in self._path(sense)
            )
            # A word that WordNet lacks in this sense gets its own, or it would be a synonym.
            self._nouns[word] = Synset([word], {_HYPERNYM: above}, satellite=False)
            self._corrected[word] = next((sense for sense in kinds if sense != above), word)
        self._chosen |= self._corrected | dict.fromkeys(listed["not a thing"], "")

    def taxonomy(self) -> Taxonomy:
        """The hypernyms of every common noun for something that can be seen."""
        numbers = {self._path(self._kinds["thing"])[-1]: ROOT}
        hypernyms, senses = [ROOT], {}
        for word, sense in sorted(self._chosen.items()):
            if sense:
                path = self._path(sense)
                for above, below in zip(path[:0:-1], path[-2::-1], strict=True):
                    if below not in numbers:
                        numbers[below] = len(hypernyms)
                        hypernyms.append(numbers[above])
                senses[word] = numbers[sense]
        return Taxonomy(hypernyms, senses, {k: numbers[s] for k, s in self._kinds.items()})

    def acronyms(self) -> list[str]:
        return sorted(
            word
            for word, sense in self._chosen.items()
            if sense and word.isalpha()
            # "cat" is an acronym too, in a sense that is not the one chosen.
            for meant in ([sense] if set(word) & set("aeiouy") else self._noun_senses[word])
            if word.upper() in self._nouns[meant].words
        )

    def mainly_visible(self, word: str) -> bool:
        """False for "day" or "game", whose commonest senses are not things."""
        senses = self._noun_senses.get(word, [])
        return word in self._corrected or not senses or self._chosen[word] in senses[:2]

    def attribute_classes(self, adjectives: Collection[str]) -> dict[str, str]:
        """Adjectives that are values of one attribute, or opposites, share a class."""
        classes = {}
        for word in sorted(adjectives):
            for sense in self._adjective_senses.get(word, [])[:1]:
                head = self._adjectives[sense]
                if head.satellite:
                    head = self._adjectives[head.pointers[_SIMILAR]]
                if _ATTRIBUTE in head.pointers:
                    classes[word] = self._nouns[head.pointers[_ATTRIBUTE]].words[0]
                elif _ANTONYM in head.pointers:
                    opposite = self._adjectives[head.pointers[_ANTONYM]]
                    classes[word] = min(head.words[0], opposite.words[0])
        return classes

    def _path(self, sense: str) -> list[str]:
        path = [sense]
        while (above := self._nouns[path[-1]].pointers.get(_HYPERNYM)) and above not in path:
            path.append(above)
        return path

    def _visible_sense(self, word: str) -> str:
        for sense in self._noun_senses[word]:
            synset = self._nouns[sense]
            # Latin names of species would double the size.
            latin = " " in word and word.capitalize() in synset.words[1:]
            named = _INSTANCE_OF in synset.pointers or latin
            if not named and self._kinds["thing"] in self._path(sense):
                return sense
        return ""


def _read(folder: Traversable, part: str) -> tuple[dict[str, Synset], dict[str, list[str]]]:
    """Synsets by offset, and each word's offsets, commonest sense first."""
    synsets = {}
    for fields in _rows(folder / f"data.{part}"):
        end = 4 + 2 * int(fields[3], 16)
        words = [word.partition("(")[0].replace("_", " ") for word in fields[4:end:2]]
        starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        pointers = {fields[start]: fields[start + 1] for start in reversed(starts)}
        synsets[fields[0]] = Synset(words, pointers, fields[2] == "s")
    index = _rows(folder / f"index.{part}")
    return synsets, {row[0].replace("_", " "): row[-int(row[2]) :] for row in index}


def _rows(file: Traversable) -> Iterator[list[str]]:
    with file.open("r", encoding="utf-8") as lines:
        yield from (line.partition("|")[0].split() for line in lines if not line.startswith(" "))
