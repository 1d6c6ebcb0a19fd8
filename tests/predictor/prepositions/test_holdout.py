import random
from dataclasses import replace

import numpy as np
import pytest

from predictor.prepositions import holdout
from predictor.scene import Answer
from tests.support.pairs import make_pair, ruled_pairs


def answers(pairs, words=None, suggested=()):
    given = [Answer("a", words or pair.prepositions, suggested) for pair in pairs]
    return holdout.single_answers(
        replace(p, answers=(a,)) for p, a in zip(pairs, given, strict=True)
    )


def test_a_fifth_of_the_images_is_held_out_by_name_alone():
    held = [n for n in range(3000) if holdout.is_held_out(f"{n}.jpg")]
    assert len(held) / 3000 == pytest.approx(0.2, abs=0.02)
    assert held[:3] == [4, 47, 50]  # changing this would let old versions see held-out images


def test_excluded_answers_are_not_learned_from():
    given = (Answer("a", ("on",)), Answer("b", ("in",), excluded=True))
    pairs = [replace(make_pair(), answers=given), make_pair(words=["by"]), make_pair()]
    assert [pair.prepositions for pair in holdout.single_answers(pairs)] == [("on",), ("by",)]


def test_copied_mistakes_are_not_learned():
    copied = answers(ruled_pairs(150, seed=1), ("in",), suggested=("in",))
    candidate = holdout.train_candidate(copied + answers(ruled_pairs(40)), "auto")
    assert candidate.assisted == 0
    assert "in" not in candidate.model.prepositions


def test_assisted_answers_are_learned_from_when_they_help():
    honest = answers(ruled_pairs(200, seed=1), suggested=("in",))
    assert holdout.train_candidate(honest + answers(ruled_pairs(20)), "auto").assisted == 400


def test_noise_does_not_beat_the_commonest_word_but_a_rule_does():
    for seed in range(20):
        chance = random.Random(seed)
        pairs = [replace(p, prepositions=(chance.choice("abc"),)) for p in ruled_pairs(30, seed)]
        assert not holdout.beyond_luck(holdout.train_candidate(pairs, "auto").lead)
    assert holdout.beyond_luck(holdout.train_candidate(ruled_pairs(30), "auto").lead)


def test_the_interval_counts_images_not_their_repeated_answers():
    hits, images = np.array([1.0, 1, 1, 0] * 25), np.arange(100)
    once = holdout.Score(hits, images).interval
    assert once == pytest.approx((0.657, 0.825), abs=0.002)
    assert holdout.Score(np.tile(hits, 5), np.tile(images, 5)).interval == pytest.approx(once)
    assert holdout.Score(np.ones(4), np.arange(4)).interval[0] < 0.6
