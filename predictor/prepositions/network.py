"""An average of small networks over box geometry, label embeddings and the smoothed prior."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

import numpy as np

from predictor.prepositions.arrays import Floats, Integers, sigmoid, sum_elsewhere
from predictor.prepositions.geometry import GEOMETRY_WIDTH, geometry, spread
from predictor.prepositions.perceptron import EMBEDDING, HIDDEN, Schedule, Weights, learn, log_odds
from predictor.prepositions.scorer import HeldOut, Scorer, favouring_rare_words
from predictor.prepositions.smoothed import LabelCounts, count_labels
from predictor.prepositions.table import Examples, Table

MAX_EMBEDDED_LABELS = 1000  # every step updates every embedding; rarer labels keep their counts
_WIDTH = GEOMETRY_WIDTH + 1 + 3 * EMBEDDING


@dataclass(frozen=True)
class Network(LabelCounts, Scorer):
    centre: Floats
    scale: Floats
    embedded: Integers  # each label's row of the embeddings; 0 stands for any other label
    embeddings: Floats
    hidden: Floats
    output: Floats
    hidden_bias: Floats
    output_bias: Floats

    SHAPES = LabelCounts.SHAPES | {
        "centre": (GEOMETRY_WIDTH,),
        "scale": (GEOMETRY_WIDTH,),
        "embedded": ("labels",),
        "embeddings": ("members", "embedded", 3, EMBEDDING),
        "hidden": ("members", "inputs", HIDDEN),
        "output": ("members", HIDDEN, "words"),
        "hidden_bias": ("members", HIDDEN),
        "output_bias": ("members", "words"),
    }

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        return cls.fit_and_hold_out(examples)[0]

    @classmethod
    def fit_and_hold_out(cls, examples: Examples) -> tuple[Self, HeldOut]:
        """Each member leaves out a fold of its own, so validation needs no further fit."""
        table, counted = examples.table, count_labels(examples)
        described = geometry(table)
        centre, scale = described.mean(axis=0), spread(described)
        # A row must not see its own answer in the counts, or the networks would just trust them.
        counts = [
            sum_elsewhere(keys, examples.images, examples.ticks)
            for keys in (table.label_pairs, *table.labels.T)
        ]
        inputs = _inputs((described - centre) / scale, LabelCounts(*counted), counts)
        embedded = _embedding_rows(examples)
        labels, ticks = embedded[table.labels], examples.ticks.astype(np.float32)
        members, fold_count, schedule = _plan(len(examples))
        folds = examples.folds(fold_count)

        def member(fold: int) -> Weights:
            rows = np.flatnonzero(folds != fold) if folds.any() else np.arange(len(folds))
            return learn(inputs, labels, ticks, rows, schedule, seed=fold)

        with ThreadPoolExecutor(min(members, os.cpu_count() or 1)) as pool:
            learned = list(pool.map(member, range(members)))
        odds = np.zeros(ticks.shape)
        for fold, weights in enumerate(learned):
            odds[folds == fold] = log_odds(weights, inputs[folds == fold], labels[folds == fold])
        rows = np.flatnonzero((folds < members) & folds.any())
        scores = favouring_rare_words(sigmoid(odds[rows]), examples.shares)
        layers = map(np.array, zip(*learned, strict=True))
        return cls(*counted, centre, scale, embedded, *layers), HeldOut(rows, scores)

    def scores(self, table: Table) -> Floats:
        return favouring_rare_words(self.probabilities(table), self.shares)

    def probabilities(self, table: Table) -> Floats:
        standard = (geometry(table) - self.centre) / self.scale
        inputs, labels = (
            _inputs(standard, self, self.counts_for(table)),
            self.embedded[table.labels],
        )
        layers = self.embeddings, self.hidden, self.output, self.hidden_bias, self.output_bias
        members = [log_odds(Weights(*w), inputs, labels) for w in zip(*layers, strict=True)]
        mean: Floats = sigmoid(np.array(members, np.float64)).mean(axis=0)
        return mean

    def check(self) -> None:
        if not 0 <= self.embedded.min() <= self.embedded.max() < self.embeddings.shape[1]:
            raise ValueError("a label has no embedding")
        if self.hidden.shape[1] != _WIDTH + len(self.shares):
            raise ValueError("the hidden layer does not fit the inputs")


def _plan(rows: int) -> tuple[int, int, Schedule]:
    """Members, folds and schedule. More rows need fewer members, fewer passes and less noise."""
    noise = float(np.interp(rows, (1000, 10_000), (0.5, 0.25)))
    if rows < 8000:
        return 6, 6, Schedule(max(100, 13 * rows // 128), 128, noise)
    steps = max(min(14 * rows, 350_000), 7 * rows) // 256
    return (8 if rows < 25_000 else 6), 24, Schedule(steps, 256, noise)


def _inputs(standard: Floats, labels: LabelCounts, counts: list[Floats]) -> Floats:
    evidence = np.log1p(counts[0].sum(axis=1, keepdims=True))
    columns = [standard.clip(-5, 5), 4 * np.sqrt(labels.prior(*counts)) - 1, evidence / 2 - 1]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _embedding_rows(examples: Examples) -> Integers:
    uses = np.bincount(examples.table.labels.ravel(), minlength=len(examples.labels) + 1)
    commonest = np.argsort(-uses, kind="stable")[: min(np.count_nonzero(uses), MAX_EMBEDDED_LABELS)]
    rows = np.zeros(len(uses), np.int64)
    rows[commonest] = np.arange(1, len(commonest) + 1)
    return rows
