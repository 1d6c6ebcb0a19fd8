from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.errors import InputError
from predictor.prepositions import paper_features
from predictor.prepositions.geometry import DIRECTION, geometry
from predictor.prepositions.table import Table
from tests.support.pairs import make_pair

corner, side = st.integers(0, 50), st.integers(1, 50)
boxes = st.builds(lambda x, y, w, h: (x, y, x + w, y + h), corner, corner, side, side)
quick = settings(derandomize=True, max_examples=60, deadline=None)


def test_features_worked_by_hand():
    [found] = paper_features([make_pair((0, 0, 20, 20), (10, 0, 50, 40))])
    expected = {"F1": 0.04, "F2": 0.16, "F3": 0.25, "F4": 500**0.5 / 30, "F5": 0.5, "F6": "W"}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("x", "y", "sector"),
    [(45, 10, "N"), (35, 70, "S"), (70, 45, "E"), (10, 35, "W"), (40, 40, "N"), (60, 60, "S")],
)
def test_the_sector_is_where_the_subject_lies(x, y, sector):
    assert paper_features([make_pair((x, y, x + 10, y + 10), (40, 40, 50, 50))])[0]["F6"] == sector


@quick
@given(boxes, boxes)
def test_reversing_a_pair_reverses_its_features(a, b):
    there, back = paper_features([make_pair(a, b), make_pair(b, a)])
    assert (there["F1"], there["F4"], there["F5"]) == (back["F2"], back["F4"], back["F5"])
    assert there["F3"] * back["F3"] == pytest.approx(1)
    assert 0 <= there["F5"] <= 1
    assert there["F4"] == 0 or {there["F6"], back["F6"]} in ({"N", "S"}, {"E", "W"})


@quick
@given(boxes, boxes)
def test_a_mirror_image_differs_only_in_its_side(a, b):
    flipped = [(100 - right, top, 100 - left, bottom) for left, top, right, bottom in (a, b)]
    plain, mirrored = geometry(Table.of([make_pair(a, b), make_pair(*flipped)]))
    assert plain[-1] == -mirrored[-1]
    assert plain[-1] == 0 or np.allclose(plain[:-1], mirrored[:-1])


def test_the_direction_columns_hold_the_direction():
    described = geometry(Table.of([make_pair((30, 0, 40, 10), (0, 40, 10, 50))]))
    assert described[0, DIRECTION] == pytest.approx([0.6, -0.8])


@pytest.mark.parametrize("width", [float("nan"), float("inf"), 1e9])
def test_impossible_sizes_are_refused(width):
    with pytest.raises(InputError, match="pixels"):
        paper_features([replace(make_pair(), width=width)])
