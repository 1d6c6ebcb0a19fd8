import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.errors import InputError
from predictor.prepositions import evaluate
from predictor.prepositions.measures import NO_WORD, calibration_error, measure
from predictor.prepositions.table import ticks_of
from predictor.vocabulary import preset
from tests.support.pairs import make_pair

WORDS = ["on", "atop", "near", "under", "in"]


def measured(cases):
    top = [[WORDS.index(w) for w in ranked] + [NO_WORD] * (4 - len(ranked)) for ranked, _ in cases]
    ticks = ticks_of([make_pair(words=ticked) for _, ticked in cases], WORDS)
    return measure(np.array(top), ticks, WORDS, preset())


def test_measures_worked_by_hand():
    found = measured(
        [
            (["on", "near", "atop", "under"], ["atop", "under"]),
            (["near", "on", "in", "under"], ["near"]),
            (["on"], ["near"]),
        ]
    )
    assert found.acc_a == pytest.approx([1 / 3, 1 / 3, 2 / 3, 2 / 3])
    assert found.acc_a_syn == pytest.approx([2 / 3] * 4)
    assert found.acc_b == pytest.approx([0.5 / 3, 0.5 / 3, 1.5 / 3, 2.5 / 3])
    assert found.acc_b_syn == pytest.approx([1.5 / 3, 1.5 / 3, 1.5 / 3, 2.5 / 3])
    assert next((w.preposition, w.pairs) for w in found.by_preposition) == ("near", 2)
    assert found.confusion["near"] == {"on": 1, "near": 1}


some_words = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4, unique=True)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.tuples(some_words, some_words), min_size=1, max_size=12))
def test_measures_follow_their_definitions(cases):
    found = measured(cases)
    for name, acc_a, acc_b in (
        (str, found.acc_a, found.acc_b),
        (preset().meaning, found.acc_a_syn, found.acc_b_syn),
    ):
        for n in range(4):
            sets = [({*map(name, top[: n + 1])}, {*map(name, ticked)}) for top, ticked in cases]
            used = set().union(*(ticked for _, ticked in sets))
            recalls = [np.mean([w in top for top, ticked in sets if w in ticked]) for w in used]
            assert acc_a[n] == pytest.approx(np.mean([bool(top & ticked) for top, ticked in sets]))
            assert acc_b[n] == pytest.approx(np.mean(recalls))


def test_calibration_error_weighs_each_bin():
    error = calibration_error(np.array([0.95, 0.95, 0.25, 1.0]), np.array([1, 0, 0, 1], bool))
    assert error == pytest.approx((0.9 + 0.25) / 4)


def test_a_word_only_the_test_pairs_use_counts_as_missed():
    test = [make_pair(words=["on"]), make_pair(words=["under"]), make_pair()]
    found = evaluate([make_pair(words=["on"])], "prior", test=test)
    assert (found.pairs, found.acc_a, found.acc_b) == (2, [0.5] * 4, [0.5] * 4)


def test_one_image_is_too_few_to_leave_one_out():
    with pytest.raises(InputError, match="two images"):
        evaluate([make_pair(words=["on"])], "prior")
