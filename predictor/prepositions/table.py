"""Pairs as arrays, which is how every model sees them."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from predictor.errors import InputError
from predictor.prepositions.arrays import Flags, Floats, Integers
from predictor.scene import Pair
from predictor.vocabulary import MAX_PREPOSITIONS

MAX_WORDS = MAX_PREPOSITIONS + 1  # and NONE
MAX_PIXELS = 1e7


@dataclass(frozen=True)
class Table:
    """All that a prediction may depend on: one row for each pair, and nothing across rows."""

    sizes: Floats  # (n, 2): the image's width and height
    subjects: Floats  # (n, 4): left, top, right, bottom
    objects: Floats  # (n, 4)
    labels: Integers  # (n, 2): the subject's and the object's, from 1; 0 where unknown
    names: NDArray[np.object_]  # (n, 2): the same labels as text

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, rows: Flags | Integers | slice) -> "Table":
        columns = self.sizes, self.subjects, self.objects, self.labels, self.names
        return Table(*(column[rows] for column in columns))  # type: ignore[arg-type]

    def reversed(self) -> "Table":
        """Each pair in its other order."""
        labels, names = self.labels[:, ::-1], self.names[:, ::-1]
        return Table(self.sizes, self.objects, self.subjects, labels, names)

    @property
    def label_pairs(self) -> Integers:
        """One number for each ordered pair of labels."""
        return self.labels[:, 0] << 32 | self.labels[:, 1]

    @classmethod
    def of(cls, pairs: Sequence[Pair], labels: Sequence[str] = ()) -> "Table":
        numbers = np.fromiter(
            chain.from_iterable((p.width, p.height, *p.subject.box, *p.object.box) for p in pairs),
            np.float64,
            10 * len(pairs),
        ).reshape(-1, 10)
        if (wrong := np.flatnonzero(~(np.abs(numbers) <= MAX_PIXELS).all(axis=1))).size:
            raise InputError(
                f"A pair in image “{pairs[wrong[0]].image}” has a size or box that is not a "
                f"number of at most {MAX_PIXELS:,.0f} pixels."
            )
        known = {label: code for code, label in enumerate(labels, 1)}
        given = [region.label for pair in pairs for region in (pair.subject, pair.object)]
        plain = {label: plain_label(label) for label in set(given)}
        names = np.array(list(map(plain.__getitem__, given)), object).reshape(-1, 2)
        codes = label_codes(names, lambda name: known.get(name, 0))
        sizes = np.maximum(numbers[:, :2], 1)
        return cls(sizes, _with_area(numbers[:, 2:6]), _with_area(numbers[:, 6:]), codes, names)


@dataclass(frozen=True)
class Examples:
    """Pairs with what people ticked for them."""

    table: Table
    ticks: Flags  # (n, words)
    images: Integers  # (n,): places in image_names
    assisted: Flags  # (n,): every answer behind the row was given with suggestions in view
    words: tuple[str, ...]
    labels: tuple[str, ...]
    image_names: tuple[str, ...]
    background: bool = True  # whether a model may also consult the shipped network

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: Flags | Integers) -> "Examples":
        columns = self.table[rows], self.ticks[rows], self.images[rows], self.assisted[rows]
        return Examples(*columns, self.words, self.labels, self.image_names, self.background)

    @cached_property
    def counts(self) -> Floats:
        """How often each word was ticked."""
        counts: Floats = self.ticks.sum(axis=0, dtype=np.float64)
        return counts

    @cached_property
    def shares(self) -> Floats:
        """The share of rows with each word, never quite 0 or 1."""
        return (self.counts + 0.5) / (len(self) + 1)

    @cached_property
    def distinct(self) -> tuple[Integers, Integers]:
        """One row of each different pair, and each row's place among those."""
        table = self.table
        keys = np.column_stack([self.images, table.labels, table.subjects, table.objects])
        as_bytes = np.ascontiguousarray(keys).view(f"V{keys.itemsize * keys.shape[1]}").ravel()
        _, first, groups = np.unique(as_bytes, return_index=True, return_inverse=True)
        return first, groups

    def folds(self, count: int) -> Integers:
        """Each row's fold. An image is never split, and the order of the rows does not matter."""
        present = np.unique(self.images)
        shuffled = np.argsort([zlib.crc32(self.image_names[i].encode()) for i in present])
        folds = np.zeros(len(self.image_names), np.int64)
        folds[present[shuffled]] = np.arange(len(present)) % count
        return folds[self.images]

    @classmethod
    def of(cls, pairs: Sequence[Pair], background: bool = True) -> "Examples":
        pairs = answered(pairs)
        words = tuple(sorted({word for pair in pairs for word in pair.prepositions}))
        if len(words) > MAX_WORDS:
            raise InputError(
                f"These pairs use {len(words):,} different prepositions; "
                f"a model can learn {MAX_PREPOSITIONS} and NONE."
            )
        names = {region.label for pair in pairs for region in (pair.subject, pair.object)}
        labels = tuple(sorted(set(map(plain_label, names))))
        places = {name: place for place, name in enumerate(sorted({p.image for p in pairs}))}
        images = np.fromiter((places[pair.image] for pair in pairs), np.int64, len(pairs))
        assisted = np.array(
            [bool(p.answers) and all(a.suggested for a in p.answers) for p in pairs]
        )
        table, ticks = Table.of(pairs, labels), ticks_of(pairs, words)
        return cls(table, ticks, images, assisted, words, labels, tuple(places), background)


def answered(pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs that have prepositions; InputError if none has."""
    if found := [pair for pair in pairs if pair.prepositions]:
        return found
    raise InputError("No pair has any prepositions yet.")


def ticks_of(pairs: Sequence[Pair], words: Sequence[str]) -> Flags:
    """(n, words): whether each pair has each word. ``words`` must cover them all."""
    columns = {word: column for column, word in enumerate(words)}
    ticks = np.zeros((len(pairs), len(words)), np.bool_)
    width = len(words)
    ticks.flat[
        [row * width + columns[w] for row, pair in enumerate(pairs) for w in pair.prepositions]
    ] = True
    return ticks


def label_codes(names: NDArray[np.object_], code: Callable[[str], int]) -> Integers:
    listed = names.ravel().tolist()
    codes = {name: code(name) for name in set(listed)}
    return np.fromiter(map(codes.__getitem__, listed), np.int64, len(listed)).reshape(-1, 2)


def plain_label(label: str) -> str:
    return " ".join(label.casefold().replace("_", " ").split())


def _with_area(boxes: Floats) -> Floats:
    """Give a box with no width or height a sliver of it, so that every ratio exists."""
    return np.hstack([boxes[:, :2], np.maximum(boxes[:, 2:], boxes[:, :2] + 1e-3)])
