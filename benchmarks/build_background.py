"""Rebuild the background network that ships in fixtures/prepositions.

python benchmarks/build_background.py vg-train.jsonl

Saved models depend on it, so raise FORMAT_VERSION in files.py with it.
"""

import sys
from dataclasses import replace

import numpy as np

from predictor import prepositions
from predictor.formats.records import read_pairs
from predictor.prepositions import background
from predictor.prepositions.perceptron import Weights

MEMBERS = 2

pairs = read_pairs(sys.argv[1])
model = prepositions.train(pairs, "network", background=False)
fewer = {layer: getattr(model.scorer, layer)[:MEMBERS] for layer in Weights._fields}
prepositions.save(replace(model, scorer=replace(model.scorer, **fewer)), background.MODEL_PATH)
np.save(background.IMAGES_PATH, np.unique(background.fingerprints(pair.image for pair in pairs)))
