"""Simulated annotators, who either copy a real model or pay it no attention."""

import pytest

from predictor.prepositions import train
from predictor.prepositions.effect import Trial, suggestion_effect
from predictor.prepositions.holdout import single_answers
from tests.support.pairs import crowd_pairs, trials


@pytest.fixture(scope="module")
def run():
    model = train(single_answers(crowd_pairs(100, seed=1)))
    pairs = crowd_pairs(300)
    suggestions = model.suggest(pairs)
    return lambda copying, seed=0: suggestion_effect([*trials(pairs, suggestions, copying, seed)])


def test_a_crowd_that_copies_is_detected(run):
    for seed in range(5):
        effect = run(lambda who: 0.5, seed)
        assert (effect.overlap.direction, effect.seconds.direction) == (1, -1)
        assert effect.agreement.direction == 1
        assert effect.seconds.change.value == pytest.approx(3**-0.5 - 1, abs=0.08)


def test_the_people_who_copy_are_named(run):
    copiers = {"simulated-2", "simulated-7"}
    assert {person.annotator for person in run(copiers.__contains__).followers} == copiers


def test_no_effect_is_reported_where_there_is_none(run):
    effects = [run(lambda who: 0, seed) for seed in range(100)]
    for name in ("seconds", "overlap", "agreement"):
        directions = [getattr(effect, name).direction for effect in effects]
        assert directions.count(0) >= 90, name
    assert sum(bool(effect.followers) for effect in effects) <= 8


def test_a_few_answers_give_values_but_no_verdict():
    on, both = frozenset(["on"]), frozenset(["on", "atop"])
    effect = suggestion_effect(
        [
            Trial("a", "1.jpg", 1, True, on, on, 2),
            Trial("b", "1.jpg", 1, True, both, on, 8),
            Trial("c", "1.jpg", 1, False, both, on, None),
        ]
    )
    assert effect.overlap.change == (0.25, None, None)
    assert effect.seconds.assisted.value == pytest.approx(4)
    assert (effect.agreement.assisted.value, effect.agreement.control.value) == (0.5, None)
    assert effect.overlap.direction is effect.seconds.direction is None
    assert suggestion_effect([]).overlap.direction is None


def test_an_overlaps_interval_stays_between_zero_and_one():
    on, under = frozenset(["on"]), frozenset(["under"])
    answers = [Trial("a", n, n, True, on if n else under, on) for n in range(12)]
    overlap = suggestion_effect(answers).overlap.assisted
    assert 0 < overlap.low < overlap.value < overlap.high == 1
