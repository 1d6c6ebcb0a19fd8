"""Acc_A and Acc_B of Muscat and Belz (2015), section 4, and calibration error."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from predictor.prepositions.arrays import Flags, Floats, Integers
from predictor.vocabulary import Vocabulary

DEPTH = 4
NO_WORD = -1  # fills a ranking where a model knows fewer than DEPTH words


@dataclass(frozen=True)
class WordAccuracy:
    preposition: str
    pairs: int
    acc_b: list[float]


@dataclass(frozen=True)
class Accuracy:
    """Each list holds fractions for the top n = 1..4."""

    pairs: int
    acc_a: list[float]
    acc_a_syn: list[float]
    acc_b: list[float]
    acc_b_syn: list[float]
    by_preposition: list[WordAccuracy]  # commonest first
    # For each word that people ticked, how often each word was the model's first choice.
    confusion: dict[str, dict[str, int]]
    calibration_error: float | None = None  # of the first choice's probability

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def measure(
    top: Integers,
    ticks: Flags,
    words: Sequence[str],
    vocabulary: Vocabulary,
    confidence: Floats | None = None,
) -> Accuracy:
    """Score rankings ``top`` (n, DEPTH) of columns of ``ticks`` (n, words).

    ``confidence`` (n,) is the probability given to each first choice.
    """
    acc_a, recalls = _accuracies(top, ticks)
    _, meanings = np.unique([vocabulary.meaning(word) for word in words], return_inverse=True)
    rows, columns = np.nonzero(ticks)
    meant = np.zeros((len(ticks), meanings.max() + 1), np.bool_)
    meant[rows, meanings[columns]] = True
    acc_a_syn, recalls_syn = _accuracies(np.append(meanings, NO_WORD)[top], meant)

    counts = ticks.sum(axis=0)
    used = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    confusion = np.zeros((len(words), len(words) + 1), np.int64)
    np.add.at(confusion, (columns, top[rows, 0]), 1)
    right = hits(top, ticks)[:, 0]
    return Accuracy(
        pairs=len(ticks),
        acc_a=acc_a.tolist(),
        acc_a_syn=acc_a_syn.tolist(),
        acc_b=recalls[used].mean(axis=0).tolist(),
        acc_b_syn=recalls_syn[meant.any(axis=0)].mean(axis=0).tolist(),
        by_preposition=[WordAccuracy(words[w], int(counts[w]), recalls[w].tolist()) for w in used],
        confusion={
            words[w]: {words[c]: n for c, n in enumerate(confusion[w, :-1].tolist()) if n}
            for w in used
        },
        calibration_error=None if confidence is None else calibration_error(confidence, right),
    )


def hits(top: Integers, ticks: Flags) -> Flags:
    """Whether each ranked word was ticked."""
    found: Flags = np.take_along_axis(ticks, top, axis=1) & (top != NO_WORD)
    return found


def calibration_error(probabilities: Floats, happened: Flags, bins: int = 10) -> float:
    """Expected calibration error over bins of equal width."""
    places = np.minimum(probabilities * bins, bins - 1).astype(np.int64).ravel()
    gaps = np.bincount(places, (probabilities - happened).ravel())
    return float(np.abs(gaps).sum() / len(places))


def _accuracies(top: Integers, ticks: Flags) -> tuple[Floats, Floats]:
    """Acc_A (DEPTH,), and Acc_B of each word (words, DEPTH)."""
    acc_a = np.logical_or.accumulate(hits(top, ticks), axis=1).mean(axis=0)
    rows, columns = np.nonzero(ticks)
    found = np.logical_or.accumulate(top[rows] == columns[:, None], axis=1)
    recalled = np.column_stack([np.bincount(columns, depth, ticks.shape[1]) for depth in found.T])
    return acc_a, recalled / np.maximum(ticks.sum(axis=0), 1)[:, None]
