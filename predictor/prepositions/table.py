"""Pairs as arrays, which is how every model sees them."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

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

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, rows: Flags | Integers | slice) -> "Table":
        return Table(self.sizes[rows], self.subjects[rows], self.objects[rows], self.labels[rows])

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
        names = [region.label for pair in pairs for region in (pair.subject, pair.object)]
        codes = {name: known.get(plain_label(name), 0) for name in set(names)}
        coded = np.fromiter(map(codes.__getitem__, names), np.int64, len(names)).reshape(-1, 2)
        sizes = np.maximum(numbers[:, :2], 1)
        return cls(sizes, _with_area(numbers[:, 2:6]), _with_area(numbers[:, 6:]), coded)


@dataclass(frozen=True)
class Examples:
    """Pairs with what people ticked for them."""

    table: Table
    ticks: Flags  # (n, words)
    images: Integers  # (n,): places in image_names
    words: tuple[str, ...]
    labels: tuple[str, ...]
    image_names: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: Flags | Integers) -> "Examples":
        return replace(
            self, table=self.table[rows], ticks=self.ticks[rows], images=self.images[rows]
        )

    @cached_property
    def counts(self) -> Floats:
        """How often each word was ticked."""
        counts: Floats = self.ticks.sum(axis=0, dtype=np.float64)
        return counts

    def folds(self, count: int) -> Integers:
        """Each row's fold. An image is never split, and the order of the rows does not matter."""
        present = np.unique(self.images)
        shuffled = np.argsort([zlib.crc32(self.image_names[i].encode()) for i in present])
        folds = np.zeros(len(self.image_names), np.int64)
        folds[present[shuffled]] = np.arange(len(present)) % count
        return folds[self.images]

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> "Examples":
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
        ticks = ticks_of(pairs, words)
        return cls(Table.of(pairs, labels), ticks, images, words, labels, tuple(places))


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


def plain_label(label: str) -> str:
    return " ".join(label.casefold().replace("_", " ").split())


def _with_area(boxes: Floats) -> Floats:
    """Give a box with no width or height a sliver of it, so that every ratio exists."""
    return np.hstack([boxes[:, :2], np.maximum(boxes[:, 2:], boxes[:, :2] + 1e-3)])
