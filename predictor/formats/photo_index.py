"""Find the photo that an annotation means, among the files that were listed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from predictor.errors import InputError
from predictor.formats.drafts import Draft
from predictor.formats.files import File
from predictor.photos import SUFFIXES

USUAL_FOLDERS = ("images", "jpegimages", "img", "imgs", "photos")
FEW = 16
_SPLIT = re.compile(r"(train|val|test)(id|idation|ing)?\d*")
_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-")  # Label Studio puts one before each name

Parts = tuple[str, ...]


class Match(NamedTuple):
    photo: File
    fit: tuple[int, ...]  # greater is better


def fold(name: str) -> str:
    """Names match whatever their case, and however their accents are encoded."""
    return unicodedata.normalize("NFC", name).casefold()


def path_parts(path: str) -> Parts:
    return tuple(part for part in path.replace("\\", "/").split("/") if part not in ("", "."))


class PhotoIndex:
    def __init__(self, files: Iterable[File], root: str = "") -> None:
        self.photos = [file for file in files if file.suffix in SUFFIXES]
        self._root = fold(root)
        self._named: dict[str, list[File]] = defaultdict(list)  # by name, and by stem
        self._namesakes: dict[str, dict[str, list[File]]] = {}
        for photo in self.photos:
            self._named[fold(photo.basename)].append(photo)
            self._named[fold(photo.stem)].append(photo)

    def find(self, draft: Draft) -> Match | None:
        """The photo that fits best; InputError if two fit equally well."""
        *folder, name = path_parts(draft.reference) or ("",)
        stated, beside = _folded("/".join(folder)), _folded(draft.source.rpartition("/")[0])
        splits = _splits(stated) or _splits(beside)
        for rank, key in enumerate(_keys(draft.stem, name)):
            matches = [
                Match(photo, (-rank, *self._fit(photo, draft, name, stated, beside)))
                for photo in self._candidates(key, stated, beside)
                if not _in_other_split(photo, splits)
            ]
            matches.sort(key=lambda match: match.fit, reverse=True)
            if len(matches) > 1 and matches[0].fit == matches[1].fit:
                first, second = (match.photo.name for match in matches[:2])
                raise InputError(f"its photo is ambiguous: it could be {first} or {second}")
            if matches:
                return matches[0]
        return None

    def _fit(
        self, photo: File, draft: Draft, name: str, stated: Parts, beside: Parts
    ) -> Iterator[int]:
        """The evidence for a photo, strongest first."""
        folder = _folded(photo.folder)
        rooted = (self._root, *folder)
        # A path stated for one photo is often that of another computer, so its place says more.
        yield 0 if draft.stem else _shared_start(stated[::-1], rooted[::-1])
        source_words = _words(draft.source.rpartition("/")[2]) if not draft.stem else ()
        yield sum(part in beside or part in source_words for part in rooted)
        yield _shared_start(beside, folder)
        yield fold(photo.basename) == fold(name)
        yield _shared_start(stated[::-1], rooted[::-1])
        yield folder == beside
        yield not folder or folder[-1] in USUAL_FOLDERS
        yield photo.basename == name or photo.stem == draft.stem

    def _candidates(self, key: str, *hints: Parts) -> Iterable[File]:
        """Photos of this name. Of many, as with video frames, only those in a hinted folder."""
        photos = self._named.get(key, [])
        if len(photos) <= FEW:
            return photos
        if key not in self._namesakes:
            self._namesakes[key] = defaultdict(list)
            for photo in photos:
                for part in set(_folded(photo.folder)):
                    self._namesakes[key][part].append(photo)
        under = self._namesakes[key]
        rarest = (
            min((under[part] for part in parts if part in under), key=len, default=[])
            for parts in hints
        )
        return dict.fromkeys(photo for group in rarest for photo in group) or photos


def _keys(stem: str, name: str) -> Iterable[str]:
    """The names to look under, best first."""
    name = fold(name)
    bare = _UPLOAD_PREFIX.sub("", name)
    head, _, suffix = name.rpartition(".")
    converted = head if f".{suffix}" in SUFFIXES else ""  # a.png, since saved as a.jpg
    return dict.fromkeys(filter(None, (fold(stem), name, bare, bare.replace("_", " "), converted)))


@lru_cache(maxsize=4096)
def _folded(folder: str) -> Parts:
    return path_parts(fold(folder))


@lru_cache(maxsize=64)
def _words(name: str) -> Parts:
    """``instances_val2017.json`` hints at a folder ``val2017``."""
    return tuple(re.split(r"[_.\- ]", fold(name)))


@lru_cache(maxsize=4096)
def _splits(parts: Parts) -> frozenset[str]:
    return frozenset(match[1] for part in parts if (match := _SPLIT.fullmatch(part)))


def _in_other_split(photo: File, splits: frozenset[str]) -> bool:
    """``train/1.jpg`` never stands in for a missing ``val/1.jpg``."""
    own = _splits(_folded(photo.folder))
    return bool(splits and own and not splits & own)


def _shared_start(one: Parts, other: Parts) -> int:
    return sum(1 for _ in takewhile(lambda two: two[0] == two[1], zip(one, other, strict=False)))
