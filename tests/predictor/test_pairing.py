from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.pairing import PairRules, select_pairs
from predictor.scene import Box, Region, numbered

LABELS = {"diningtable": 90, "Person": 70, "dog": 50, "traffic_light": 30, "cup": 10}
REGIONS = numbered(Region(label, Box(0, 0, side, 100)) for label, side in LABELS.items())


def numbers(**rules):
    return [(a.number, b.number) for a, b in select_pairs(REGIONS[::-1], PairRules(**rules))]


def test_the_largest_objects_are_paired_first():
    assert numbers(max_pairs_per_image=4) == [(1, 2), (1, 3), (2, 3), (1, 4)]


def test_filters_choose_the_objects_and_leave_their_numbers():
    assert numbers(labels=["dining table", "Traffic light"]) == [(1, 4)]
    assert numbers(without_labels=["person"], min_size=50) == [(1, 3)]


def test_objects_are_counted_after_the_filters():
    assert numbers(objects_per_image=2) == []
    assert numbers(objects_per_image=2, min_size=60) == [(1, 2)]


@settings(derandomize=True, database=None)
@given(st.integers(0, 12), st.integers(1, 80))
def test_pairs_are_distinct_and_as_many_as_allowed(count, cap):
    regions = numbered(Region("dog", Box(0, 0, side + 1, 9)) for side in range(count))
    pairs = select_pairs(regions, PairRules(max_pairs_per_image=cap))
    assert len(set(map(frozenset, pairs))) == len(pairs) == min(cap, count * (count - 1) // 2)
