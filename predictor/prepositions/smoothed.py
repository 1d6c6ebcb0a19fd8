"""Naive Bayes with the paper's two weaknesses mended.

Its add-one prior is nearly flat for rare label pairs, so this one backs off to each label.
Its Gaussians fit heavy-tailed ratios badly, so this one counts in quantile bins.
"""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from predictor.prepositions.arrays import Floats, Integers, log_softmax, look_up, sum_by
from predictor.prepositions.features import extents, measurements, offsets
from predictor.prepositions.paper import Prior
from predictor.prepositions.scorer import Scorer, Shape
from predictor.prepositions.table import Examples, Table

BINS = 6
_FEATURES = 7
_LABEL_SMOOTHING = 8  # instances that the level below counts for
_PAIR_SMOOTHING = 6
_LABEL_WEIGHT = 0.8  # under 1, because neither the two labels
_BOX_WEIGHT = 0.4  # nor the box features are independent


@dataclass(frozen=True)
class LabelCounts:
    """How often each word was ticked, by pair of labels, by subject and by object."""

    keys: Integers
    pair_counts: Floats
    role_counts: Floats
    shares: Floats

    SHAPES: ClassVar[dict[str, Shape]] = {
        "keys": ("keys",),
        "pair_counts": ("keys", "words"),
        "role_counts": (2, "labels", "words"),
        "shares": ("words",),
    }

    def counts_for(self, table: Table) -> list[Floats]:
        by_role = (self.role_counts[role][table.labels[:, role]] for role in (0, 1))
        return [look_up(self.keys, self.pair_counts, table.label_pairs), *by_role]

    def prior(self, pair: Floats, subject: Floats, object_: Floats) -> Floats:
        """P(word | labels) from the three (n, words) counts."""
        base = self.shares / self.shares.sum()
        lift = _smooth(subject, base, _LABEL_SMOOTHING) * _smooth(object_, base, _LABEL_SMOOTHING)
        guess = base * (lift / base**2) ** _LABEL_WEIGHT
        return _smooth(pair, guess / guess.sum(axis=1, keepdims=True), _PAIR_SMOOTHING)


def count_labels(examples: Examples) -> tuple[Integers, Floats, Floats, Floats]:
    """The fields of LabelCounts."""
    pairs, size = Prior.fit(examples), len(examples.labels) + 1
    roles = [sum_by(labels, examples.ticks, size) for labels in examples.table.labels.T]
    return pairs.keys, pairs.counts.astype(np.float32), np.array(roles), examples.shares


@dataclass(frozen=True)
class SmoothedBayes(LabelCounts, Scorer):
    edges: Floats
    log_likelihoods: Floats

    SHAPES = LabelCounts.SHAPES | {
        "edges": (_FEATURES, BINS - 1),
        "log_likelihoods": (_FEATURES, BINS, "words"),
    }

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        values = _features(examples.table)
        edges = np.quantile(values, np.arange(1, BINS) / BINS, axis=1).T
        likelihoods = []
        for cuts, column in zip(edges, values, strict=True):
            counts = sum_by(np.searchsorted(cuts, column), examples.ticks, BINS).T
            anyway = (counts.sum(axis=0) + 1) / (counts.sum() + BINS)
            likelihoods.append(_smooth(counts, anyway, BINS).T)
        return cls(*count_labels(examples), edges, np.log(likelihoods))

    def scores(self, table: Table) -> Floats:
        scores = np.log(self.prior(*self.counts_for(table)))
        for edges, values, logs in zip(
            self.edges, _features(table), self.log_likelihoods, strict=True
        ):
            scores += _BOX_WEIGHT * logs[np.searchsorted(edges, values)]
        return log_softmax(scores)


def _smooth(counts: Floats, fallback: Floats, weight: float) -> Floats:
    smoothed: Floats = (counts + weight * fallback) / (counts.sum(axis=1, keepdims=True) + weight)
    return smoothed


def _features(table: Table) -> Floats:
    """(_FEATURES, n): F3 to F5, the offset along each axis, its slope, and whose foot is lower."""
    offset, reach = offsets(table), extents(table.subjects) + extents(table.objects)
    slope = np.arctan2(offset[:, 1], np.abs(offset[:, 0]))
    feet = (table.subjects[:, 3] - table.objects[:, 3]) / reach[:, 1]
    return np.vstack([measurements(table)[:, 2:].T, (offset / reach).T, slope, feet])
