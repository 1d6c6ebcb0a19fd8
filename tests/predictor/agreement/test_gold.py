import pytest

from predictor.agreement.gold import is_right, mistakes
from predictor.vocabulary import preset


@pytest.mark.parametrize(
    ("ticked", "right", "wrong", "expected"),
    [
        ("atop", "on above", "under", True),
        ("on near", "on", "under", True),
        ("on underneath", "on", "under", False),
        ("near", "on", "under", False),
        ("NONE", "on", "", False),
        ("NONE", "NONE", "", True),
        ("near", "", "under", True),
        ("upon", "on", "atop", True),
        ("on atop", "on", "atop", False),
    ],
)
def test_an_answer_needs_a_right_meaning_and_no_wrong_one(ticked, right, wrong, expected):
    assert is_right(ticked.split(), right.split(), wrong.split(), preset()) is expected


def test_mistakes_are_named_as_they_were_ticked():
    assert mistakes(["on", "underneath"], ["on"], ["under"], preset()) == ("underneath",)
