"""Weighted consensus against crowd-kit on real answers, and against majority in simulation.

    python -m benchmarks.consensus_accuracy DATA_FOLDER

The folder holds answers/duck.csv, dog.csv and their -truth.csv files. Needs crowd-kit.
"""

import argparse
import time
from functools import partial
from pathlib import Path
from timeit import repeat

import pandas as pd
from crowdkit.aggregation import DawidSkene

from predictor.agreement.decisions import Consensus
from predictor.agreement.table import Row, build_table
from predictor.simulated_sight import true_meanings
from predictor.simulation import crowd, random_pairs, simulate
from predictor.vocabulary import NONE, preset

SEEDS = range(20, 25)


def ours(rows: list[tuple[str, str, str]], rule: str) -> dict[str, str]:
    table = build_table(Row(item, person, (label,)) for item, person, label in rows)
    return {str(item): labels[0] for item, labels in Consensus(table, rule)}


def against_crowd_kit(folder: Path, name: str) -> None:
    frame = pd.read_csv(
        folder / f"{name}.csv", dtype=str, header=0, names=["task", "worker", "label"]
    )
    truth = dict(pd.read_csv(folder / f"{name}-truth.csv", dtype=str).to_numpy())
    rows = list(frame.itertuples(index=False, name=None))
    for method, work in {
        "crowd-kit": lambda: DawidSkene(n_iter=100).fit_predict(frame),
        "weighted": partial(ours, rows, "weighted"),
        "majority": partial(ours, rows, "majority"),
    }.items():
        right = sum(label == truth[item] for item, label in work().items())
        seconds = min(repeat(work, timer=time.process_time, number=1, repeat=5))
        print(f"{name}, {method}: {right / len(truth):.3f} right in {seconds * 1000:.1f} ms of CPU")


def in_simulation(people: int, careless: float) -> None:
    right, meaning = {"majority": 0, "weighted": 0}, preset().meaning
    for seed in SEEDS:
        annotators = crowd(people, careless_share=careless, seed=seed)
        pairs = list(simulate(random_pairs(500, seed=seed), annotators, seed=seed))
        truth = [true_meanings(pair, preset()) or {NONE} for pair in pairs]
        table = build_table(
            Row(n, answer.annotator, answer.prepositions)
            for n, pair in enumerate(pairs)
            for answer in pair.answers
        )
        for rule in right:
            found = (set(map(meaning, labels)) for _, labels in Consensus(table, rule))
            right[rule] += sum(a == b for a, b in zip(found, truth, strict=True))
    shares = (f"{rule} {count / len(SEEDS) / len(pairs):.3f}" for rule, count in right.items())
    print(f"{people} simulated annotators, {careless:.0%} careless: {', '.join(shares)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    for name in ("duck", "dog"):
        against_crowd_kit(parser.parse_args().data / "answers", name)
    for people in (10, 100):
        for careless in (0, 0.2):
            in_simulation(people, careless)
