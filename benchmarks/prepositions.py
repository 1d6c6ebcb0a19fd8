"""Accuracy, calibration and training time of every preposition model.

python benchmarks/prepositions.py FOLDER [--forest]

FOLDER holds vrd-train.jsonl, vrd-dev.jsonl, vg-train.jsonl and vg-dev.jsonl.
"""

import argparse
import resource
import time
from pathlib import Path

import numpy as np

from predictor.formats.records import read_pairs
from predictor.prepositions import KINDS, train
from predictor.prepositions.arrays import ranking
from predictor.prepositions.evaluation import evaluate_model, leave_one_image_out
from predictor.prepositions.features import measurements, sectors
from predictor.prepositions.kinds import PAPER_KINDS
from predictor.prepositions.scorers import SCORERS
from predictor.prepositions.table import Examples


def timed(work, *arguments):
    """The result, and CPU seconds over all threads."""
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def accuracy_row(name, pairs, test, kind):
    model, seconds = timed(train, pairs, kind)
    found = evaluate_model(model, test)
    shown = kind if kind == model.kind else f"{kind} ({model.kind})"
    acc_b = " ".join(f"{value:.3f}" for value in found.acc_b)
    print(
        f"| {name} | {shown} | {found.acc_a[0]:.3f} | {acc_b} "
        f"| {found.calibration_error:.3f} | {seconds:.2f} |",
        flush=True,
    )


def leave_one_out_cost(pairs):
    examples = Examples.of(pairs)
    for kind in PAPER_KINDS:
        scorer = SCORERS[kind]

        def once(scorer=scorer):
            return ranking(scorer.fit(examples).scores(examples.table), examples.counts)

        plain = min(timed(once)[1] for _ in range(3))
        left_out = min(timed(leave_one_image_out, examples, scorer)[1] for _ in range(3))
        print(f"{kind}: leave-one-image-out costs {left_out / plain:.1f} times a fit and predict")


def against_forest(pairs):
    from sklearn.ensemble import RandomForestClassifier

    examples = Examples.of(pairs)
    table, (rows, words) = examples.table, np.nonzero(examples.ticks)
    features = np.column_stack([measurements(table), sectors(table), table.labels])[rows]
    _, ours = timed(train, pairs)
    _, forest = timed(RandomForestClassifier(200, random_state=0).fit, features, words)
    print(f"auto {ours:.1f} s, 200-tree forest {forest:.1f} s: ratio {ours / forest:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--forest", action="store_true", help="also time a random forest")
    options = parser.parse_args()
    print("| Data | Model | Acc_A(1) | Acc_B(1..4) | Calibration error | CPU seconds |")
    print("|---|---|---|---|---|---|")
    for name in ("vrd", "vg"):
        pairs, test = (read_pairs(options.folder / f"{name}-{p}.jsonl") for p in ("train", "dev"))
        train(pairs[:50])  # loads the libraries, which no row should pay for
        for kind in KINDS:
            if kind not in ("network", "gaussian-process"):
                accuracy_row(name, pairs, test, kind)
        for size in (50, 250, 1000):
            for kind in ("auto", "smoothed-bayes", "commonest"):
                accuracy_row(f"{name}, first {size}", pairs[:size], test, kind)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    leave_one_out_cost(pairs)
    if options.forest:
        against_forest(pairs)


if __name__ == "__main__":
    main()
