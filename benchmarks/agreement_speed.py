"""Alpha against NLTK's, and the whole report on a million answers.

    python -m benchmarks.agreement_speed DATA_FOLDER

The folder holds answers/crowdtruth-relations.csv. Needs NLTK. Times are CPU seconds.
"""

import argparse
import csv
import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks.timing import timed
from predictor.agreement.alpha import alpha
from predictor.agreement.decisions import Consensus
from predictor.agreement.report import agreement_report
from predictor.agreement.table import Row, build_table
from predictor.vocabulary import preset

ANSWERS = 1_000_000
# Annotators, answers an item, distinct answers, and the most words in one.
SHAPES = [(2000, 3, 50_000, 6), (5, 5, 50_000, 6), (500, 50, 30_000, 8), (2000, 3, 30_000, 25)]


def against_nltk(path: Path) -> None:
    from nltk.metrics import AnnotationTask, masi_distance

    with path.open(newline="") as lines:
        rows = [Row(i, a, tuple(labels.split("|"))) for i, a, labels in list(csv.reader(lines))[1:]]
    triples = [(row.annotator, row.item, frozenset(row.labels)) for row in rows]
    theirs, their_time = timed(lambda: AnnotationTask(triples, masi_distance).alpha(), 3)
    ours, our_time = timed(lambda: alpha(build_table(rows), resamples=0).alpha["masi"], 3)
    print(f"NLTK, MASI:                {theirs:.6f} in {their_time:.3f} s")
    print(f"Locative, three distances: {ours:.6f} in {our_time:.3f} s")
    print(f"{their_time / our_time:.1f} times as fast, both from rows in memory")


def made_up_rows(people: int, per_item: int, distinct: int, largest: int) -> Iterator[Row]:
    chance, words = np.random.default_rng(0), preset().prepositions
    found: set[tuple[str, ...]] = set()
    while len(found) < distinct:
        picked = chance.permutation(len(words))[: chance.integers(1, largest + 1)]
        found.add(tuple(words[n] for n in sorted(picked)))
    sets = sorted(found)
    for item in range(ANSWERS // per_item):
        panel = chance.choice(people, per_item, replace=False).tolist()
        usual, *others = chance.integers(distinct, size=per_item + 1).tolist()
        for person, other in zip(panel, others, strict=True):
            answer = sets[usual if (other + item) % 2 else other]
            yield Row(item, person, answer, item // 4, item // 2, seconds=3.0)


def at_scale(shape: tuple[int, int, int, int]) -> str:
    table, _ = timed(lambda: build_table(made_up_rows(*shape)))
    _, alphas = timed(lambda: alpha(table))
    _, report = timed(lambda: agreement_report(table))
    _, weighted = timed(lambda: Consensus(table, "weighted"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return (
        f"{shape[0]} annotators, {shape[1]} an item, {len(table.sets):,} sets of up to {shape[3]}: "
        f"alpha {alphas:.1f} s, report {report:.1f} s, weighted {weighted:.1f} s, "
        f"{megabytes:.0f} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    against_nltk(parser.parse_args().data / "answers" / "crowdtruth-relations.csv")
    # A fresh process for each shape, so that each has its own peak memory.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for line in pool.map(at_scale, SHAPES):
            print(line, flush=True)
