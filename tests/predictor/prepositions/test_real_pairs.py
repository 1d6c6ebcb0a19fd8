"""The figures in the docs, on the public pair sets. Skipped where those are absent."""

from functools import cache

import pytest

from predictor.formats.records import read_pairs
from predictor.prepositions import background, evaluate, train
from predictor.prepositions.geometry import GEOMETRY_WIDTH
from tests.support.programs import real_data


@cache
def pairs(name):
    return read_pairs(real_data(f"pairs/{name}.jsonl"))


def on_dev(name, kind, first=None):
    return evaluate(pairs(f"{name}-train")[:first], kind, test=pairs(f"{name}-dev"))


@pytest.mark.parametrize(("name", "prior", "bayes"), [("vrd", 0.525, 0.312), ("vg", 0.796, 0.652)])
def test_the_papers_models_match_an_independent_implementation(name, prior, bayes):
    assert on_dev(name, "prior").acc_a[0] == pytest.approx(prior, abs=0.005)
    assert on_dev(name, "naive-bayes").acc_a[0] == pytest.approx(bayes, abs=0.03)


def test_auto_beats_the_paper_and_is_calibrated():
    auto, paper = on_dev("vrd", "auto"), on_dev("vrd", "naive-bayes")
    assert auto.acc_a[0] >= 0.605
    assert all(ours >= theirs for ours, theirs in zip(auto.acc_b, paper.acc_b, strict=True))
    assert auto.calibration_error <= 0.03


def test_auto_does_well_on_a_few_pairs():
    alone = evaluate(pairs("vrd-train")[:250], test=pairs("vrd-dev"), background=False)
    assert on_dev("vrd", "auto", first=250).acc_a[0] >= max(0.5, alone.acc_a[0] + 0.02)


def test_the_background_is_not_consulted_on_its_own_images():
    own = pairs("vg-train")[:100]
    assert not train(own, "gaussian-process").scorer.scale[GEOMETRY_WIDTH:].any()
    assert len(train(own, "network").scorer.centre) == GEOMETRY_WIDTH
    others = pairs("vg-dev")[:100]
    assert evaluate(others, test=own) == evaluate(others, test=own, background=False)
    assert not background.has_seen(pair.image for pair in pairs("vg-dev"))
