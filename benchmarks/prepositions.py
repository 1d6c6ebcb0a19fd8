"""Accuracy, calibration and cost of the preposition models.

python -m benchmarks.prepositions FOLDER [--forest]

FOLDER holds vrd-train.jsonl, vrd-dev.jsonl, vg-train.jsonl and vg-dev.jsonl.
"""

import argparse
import resource
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import timed
from predictor.formats.records import read_pairs
from predictor.prepositions import KINDS, train
from predictor.prepositions.arrays import ranking
from predictor.prepositions.evaluation import evaluate_model, leave_one_image_out
from predictor.prepositions.features import measurements, sectors
from predictor.prepositions.kinds import PAPER_KINDS
from predictor.prepositions.measures import calibration_error
from predictor.prepositions.scorers import SCORERS
from predictor.prepositions.table import Examples


def accuracy_row(name, pairs, test, kind, background=True):
    model, seconds = timed(partial(train, pairs, kind, background=background))
    found = evaluate_model(model, test)
    ticks = np.array([[word in pair.prepositions for word in model.prepositions] for pair in test])
    shown = kind if kind == model.kind else f"{kind} ({model.kind})"
    cells = [
        name,
        shown if background else f"{shown}, no background",
        f"{found.acc_a[0]:.4f}",
        " ".join(f"{value:.3f}" for value in found.acc_b),
        f"{found.calibration_error:.3f}",
        f"{calibration_error(model.rank(test)[1], ticks):.3f}",
        f"{seconds:.2f}",
    ]
    print("|", " | ".join(cells), "|", flush=True)


def leave_one_out_cost(pairs):
    examples = Examples.of(pairs)
    for kind in PAPER_KINDS:
        scorer = SCORERS[kind]

        def once(scorer=scorer):
            return ranking(scorer.fit(examples).scores(examples.table), examples.counts)

        plain = timed(once, 3)[1]
        left_out = timed(partial(leave_one_image_out, examples, scorer), 3)[1]
        print(f"{kind}: leave-one-image-out costs {left_out / plain:.1f} times a fit and predict")


def against_forest(pairs):
    from sklearn.ensemble import RandomForestClassifier

    examples = Examples.of(pairs)
    table, (rows, words) = examples.table, np.nonzero(examples.ticks)
    features = np.column_stack([measurements(table), sectors(table), table.labels])[rows]
    model, ours = timed(partial(train, pairs))
    _, forest = timed(partial(RandomForestClassifier(200, random_state=0).fit, features, words))
    print(f"auto {ours:.1f} s, 200-tree forest {forest:.1f} s: ratio {ours / forest:.2f}")
    print(f"auto ranks {len(pairs) / timed(partial(model.rank, pairs))[1]:,.0f} pairs a second")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--forest", action="store_true", help="also time a random forest")
    options = parser.parse_args()
    print("| Data | Model | Acc_A(1) | Acc_B(1..4) | ECE, first | ECE, all | CPU seconds |")
    print("|---|---|---|---|---|---|---|")
    for name in ("vrd", "vg"):
        pairs, test = (read_pairs(options.folder / f"{name}-{p}.jsonl") for p in ("train", "dev"))
        train(pairs[:50])  # loads the libraries, which no row should pay for
        for kind in KINDS:
            if kind not in ("network", "gaussian-process"):
                accuracy_row(name, pairs, test, kind)
        accuracy_row(name, pairs, test, "auto", background=False)
        for size in (50, 250, 1000):
            for kind in ("auto", "smoothed-bayes", "naive-bayes", "commonest"):
                accuracy_row(f"{name}, first {size}", pairs[:size], test, kind)
            accuracy_row(f"{name}, first {size}", pairs[:size], test, "auto", background=False)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    leave_one_out_cost(pairs)
    if options.forest:
        against_forest(pairs)


if __name__ == "__main__":
    main()
