import random
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm

from predictor.prepositions import evaluate, paper, paper_features, train
from predictor.prepositions.evaluation import leave_one_image_out
from predictor.prepositions.kinds import PAPER_KINDS
from predictor.prepositions.scorers import SCORERS
from predictor.prepositions.table import Examples, Table
from tests.support.pairs import make_pair, ruled_pairs


def ranked_words(model, pair):
    return [word for word, _ in model.predict([pair])[0]]


def test_the_prior_is_add_one_over_one_instance_for_each_tick():
    pairs = [make_pair(words=["on", "near"]), make_pair(words=["on"])]
    model = train([*pairs, make_pair(words=["NONE"], labels="ba")], "prior")
    assert model.prepositions == ("NONE", "near", "on")
    found = np.exp(model.scorer.scores(Table.of(pairs[:1], model.labels)))
    assert found[0] == pytest.approx([1 / 6, 2 / 6, 3 / 6])


def test_ties_go_to_the_commoner_preposition():
    pairs = [make_pair(words=["above", "under"]), make_pair(words=["under"], labels="xy")]
    model = train(pairs, "prior")
    assert ranked_words(model, make_pair()) == ["under", "above"]
    assert ranked_words(model, make_pair(labels="pq")) == ["under", "above"]


def test_the_likelihood_matches_a_plain_reading_of_the_paper():
    pairs, asked = ruled_pairs(60), ruled_pairs(3, seed=1)

    def log_likelihood(word, at):
        seen = paper_features([pair for pair in pairs if word in pair.prepositions])
        total = 0
        for name in ("F1", "F2", "F3", "F4"):
            values = [features[name] for features in seen]
            total += norm.logpdf(at[name], np.mean(values), np.std(values))
        density, edges = np.histogram([f["F5"] for f in seen], 10, (0, 1), density=True)
        cubic = np.poly1d(np.polyfit(edges[:-1] + 0.05, density, 3))
        area = np.maximum(cubic(np.linspace(0, 1, 10_001)), paper.DENSITY_FLOOR).mean()
        total += np.log(max(cubic(at["F5"]), paper.DENSITY_FLOOR) / area)
        return total + np.log((sum(f["F6"] == at["F6"] for f in seen) + 1) / (len(seen) + 4))

    model = train(pairs, "likelihood")
    expected = np.array(
        [[log_likelihood(word, at) for word in model.prepositions] for at in paper_features(asked)]
    )
    found = model.scorer.scores(Table.of(asked))
    assert found - found[:, :1] == pytest.approx(expected - expected[:, :1], abs=0.005)


@pytest.mark.parametrize("kind", PAPER_KINDS)
def test_leaving_an_image_out_equals_refitting(kind):
    chance = random.Random(0)
    words = ["on", "near", "in", "by", "under", "NONE"]
    pairs = [
        replace(pair, image=str(chance.randrange(20)), prepositions=tuple(chance.sample(words, 2)))
        for pair in ruled_pairs(35)
    ]
    pairs += [
        make_pair(words=["past"], image="3"),  # a word of one image only
        make_pair(words=["up"], image="4"),  # and one that is left with a single instance
        make_pair((5, 5, 9, 9), words=["up"], image="5"),
        # An F3 whose square would swamp the other images' sums.
        make_pair((0, 0, 100, 100), (1, 1, 1.001, 1.001), ["on"], image="6"),
    ]
    examples = Examples.of(pairs)
    top = leave_one_image_out(examples, SCORERS[kind])
    for image in examples.image_names:
        refitted = train([pair for pair in pairs if pair.image != image], kind)
        for pair, columns in zip(pairs, top, strict=True):
            if pair.image == image:
                assert [examples.words[c] for c in columns] == ranked_words(refitted, pair)[:4]


@pytest.mark.parametrize("kind", [*PAPER_KINDS, "auto", "network", "smoothed-bayes"])
def test_an_image_never_gives_its_own_answer_away(kind):
    pairs = [make_pair(words=[f"word {n}"], image=str(n)) for n in range(3) for _ in range(4)]
    assert evaluate(pairs, kind).acc_a == [0, 0, 0, 0]
