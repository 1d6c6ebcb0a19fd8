import random

import pytest

from annotator.reports.review.bitsets import pack_bits, unpack_bits
from annotator.reports.review.search import Found


@pytest.mark.parametrize("seed", range(30))
def test_any_page_is_that_of_a_plain_sort(seed):
    chance = random.Random(seed)
    scores = {at: chance.randrange(8) for at in chance.sample(range(3000), chance.randrange(400))}
    planes = [sum(1 << at for at in scores if scores[at] >> digit & 1) for digit in (2, 1, 0)]
    found = Found(sum(1 << at for at in scores), planes, origin=70)
    expected = [70 + at for at in sorted(scores, key=lambda at: (-scores[at], at))]
    assert len(found) == len(expected)
    for start in (0, chance.randrange(400), len(expected), 10**18):
        assert found[start : start + 24] == expected[start : start + 24]


@pytest.mark.parametrize(("origin", "bits"), [(100, 0b101), (98, 0b10100), (101, 0b10)])
def test_a_set_unpacks_against_any_origin(origin, bits):
    assert unpack_bits(pack_bits(100, bytes([0b101])), origin) == bits
