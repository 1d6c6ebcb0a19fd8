"""Rebuild the background network that ships in fixtures/prepositions.

python -m benchmarks.build_background vg-train.jsonl

Saved models depend on it, so raise FORMAT_VERSION in files.py with it.
"""

import argparse
from dataclasses import replace

import numpy as np

from predictor import prepositions
from predictor.formats.records import read_pairs
from predictor.prepositions import background
from predictor.prepositions.perceptron import Weights

MEMBERS = 2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", help="Visual Genome's pairs, as pair records")
    pairs = read_pairs(parser.parse_args().records)
    model = prepositions.train(pairs, "network", background=False)
    fewer = {layer: getattr(model.scorer, layer)[:MEMBERS] for layer in Weights._fields}
    prepositions.save(replace(model, scorer=replace(model.scorer, **fewer)), background.MODEL_PATH)
    np.save(
        background.IMAGES_PATH, np.unique(background.fingerprints(pair.image for pair in pairs))
    )


if __name__ == "__main__":
    main()
