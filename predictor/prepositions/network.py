"""An average of small networks over geometry, the background, labels and the smoothed prior."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

import numpy as np

from predictor.prepositions.arrays import Floats, Integers, sigmoid, sum_elsewhere
from predictor.prepositions.background import BACKGROUND_WIDTH, describe, may_consult
from predictor.prepositions.geometry import GEOMETRY_WIDTH, spread
from predictor.prepositions.perceptron import EMBEDDING, HIDDEN, Schedule, Weights, learn, log_odds
from predictor.prepositions.scorer import HeldOut, Scorer, favouring_rare_words
from predictor.prepositions.smoothed import LabelCounts, count_labels
from predictor.prepositions.table import Examples, Table

MAX_EMBEDDED_LABELS = 1000  # every step updates every embedding; rarer labels keep their counts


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
        "centre": ("described",),
        "scale": ("described",),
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
        """Each member leaves out two folds, so validation needs no further fit.

        Two, so that a fold is judged by an average of members, as new pairs will be. One
        member alone does worse, and calibrating on it would understate every probability.
        """
        table, counted = examples.table, count_labels(examples)
        described = describe(table, may_consult(examples))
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
        left_out = (examples.folds(fold_count) - np.arange(members)[:, None]) % fold_count < 2
        left_out[left_out.all(axis=1)] = False  # with one or two images, it would have nothing

        def member(number: int) -> Weights:
            return learn(inputs, labels, ticks, np.flatnonzero(~left_out[number]), schedule, number)

        with ThreadPoolExecutor(min(members, os.cpu_count() or 1)) as pool:
            learned = list(pool.map(member, range(members)))
        sums, judges = np.zeros(ticks.shape), left_out.sum(axis=0)
        for unseen, weights in zip(left_out, learned, strict=True):
            sums[unseen] += sigmoid(log_odds(weights, inputs[unseen], labels[unseen]))
        rows = np.flatnonzero(judges)
        scores = favouring_rare_words(sums[rows] / judges[rows, None], examples.shares)
        layers = map(np.array, zip(*learned, strict=True))
        return cls(*counted, centre, scale, embedded, *layers), HeldOut(rows, scores)

    def scores(self, table: Table) -> Floats:
        return favouring_rare_words(self.probabilities(table), self.shares)

    def probabilities(self, table: Table) -> Floats:
        described = describe(table, with_background=len(self.centre) > GEOMETRY_WIDTH)
        standard = (described - self.centre) / self.scale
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
        if len(self.centre) - GEOMETRY_WIDTH not in (0, BACKGROUND_WIDTH):
            raise ValueError("the inputs are not a description of a pair")
        if self.hidden.shape[1] != len(self.centre) + len(self.shares) + 1 + 3 * EMBEDDING:
            raise ValueError("the hidden layer does not fit the inputs")


def _plan(rows: int) -> tuple[int, int, Schedule]:
    """Members, folds and schedule. More rows need fewer members, fewer passes and less noise."""
    noise = float(np.interp(rows, (1000, 10_000), (0.5, 0.25)))
    if rows < 8000:
        return 8, 12, Schedule(max(100, 13 * rows // 128), 128, noise)
    steps = max(min(14 * rows, 350_000), 7 * rows) // 256
    members, folds = (12, 12) if rows < 25_000 else (6, 48)
    return members, folds, Schedule(steps, 256, noise)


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
