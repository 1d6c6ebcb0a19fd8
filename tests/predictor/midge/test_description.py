"""Steps 1, 2 and 8, and what holds of every description."""

import random
import re

import pytest
from nltk import Tree

from predictor.errors import InputError
from predictor.midge import Options, describe, read_detections, shipped_statistics
from predictor.midge.options import AMOUNT_STYLES, LENGTHS, SELECTIONS
from predictor.midge.selection import cross_entropy
from predictor.midge.words import AMOUNTS
from tests.support.fuzzing import RUNS
from tests.support.pictures import ON_SEAT, RIGHT, SEAT, described, picture_of, said, thing
from tests.support.programs import real_data

SLEEPER = thing("dog", attributes={"black": 0.8, "furry": 0.6}, actions={"sleep": 0.9})
ROOM = [
    thing(label, (60 * n, 100, 60 * n + 70, 300))
    for n, label in enumerate(("person", "dog", "cat", "couch", "table", "chair", "bottle"))
]
ODD_LABELS = ["blorf", "(x)", "a|b", "犬", "7", "-", "St. Bernard", "pair of scissors", "x" * 100]
# Each rule of the grammar, over the labels of a tree's children.
GRAMMAR = {
    "S": r"NP VP",
    "NP": r"(DT )?(CD )?((JJ|ADJP) )*(NN )*NNS?|JJ|DT JJ RP|NP (VP|PP)|NP (, NP )?CC NP",
    "ADJP": r"JJ CC JJ",
    "PP": r"(IN )+NP",
    "VP": r"VB[GNZP]( PRT)?( NP)?( PP)*",
    "PRT": r"RP",
}
# Nouns that name no object: amounts, the photo itself, and what a verb cannot do without.
NOT_OBJECTS = {*" ".join(AMOUNTS).split(), "photo", "something"}
PERSONAL = re.compile(
    r"\b(m[ae]n|wom[ae]n|boys?|girls?|lady|ladies|guys?|child|children|kids?|bab(y|ies)|his|her"
    r"|(fe)?male|young|old|elderly|asian|(black|white|brown) (person|people))\b",
    re.IGNORECASE,
)


def check(description):
    record = description.to_dict(candidates=True)
    for written in (*record["trees"], *(other["tree"] for other in record["candidates"])):
        for part in Tree.fromstring(written).subtrees(lambda part: part.height() > 2):
            children = " ".join(child.label() for child in part)
            assert re.fullmatch(GRAMMAR[part.label()], children), written
    for text in (record["text"], *(other["text"] for other in record["candidates"])):
        assert not PERSONAL.search(text), text
        assert not re.search(r"\ba [aeio]|\ban [bcdgjkpqvw]|\b(a|the|in|on) \1\b", text), text
    for word in record["words"]:
        if word["tag"].startswith("NN") and word["source"] != "guess":
            assert word["objects"] or word["text"] in NOT_OBJECTS, record["text"]
    return record


def test_the_papers_examples_by_length():
    texts = [said(SLEEPER, thing("cat", RIGHT), length=length) for length in (1, 2, 3)]
    assert texts == [
        "A dog.",
        "A furry black dog sleeping.",
        "A furry black dog sleeping next to a cat.",
    ]


def test_many_objects_are_grouped_three_at_most_to_a_sentence():
    words = described(*ROOM, length=5).to_dict()["words"]
    places = [word["sentence"] for word in words if word["objects"]]
    assert sorted(id_ for word in words for id_ in word["objects"]) == list("1234567")
    assert max(map(places.count, places)) == 3
    assert len(described(*ROOM, length=3).trees) == 1


def test_what_nobody_would_mention_is_left_out():
    things = "dog", thing("bottle", (490, 0, 494, 8))
    assert said(*things) == "A dog."
    assert "bottle" in said(*things, length=5)


def test_selection_takes_the_longest_string_or_the_lowest_cross_entropy():
    things = SLEEPER, thing("cat", RIGHT)
    default = described(*things)
    texts = [default.text, *(other["text"] for other in default.others())]
    assert len(set(texts)) == len(texts) > 3
    assert len(said(*things, selection="longest")) == max(map(len, texts))

    def entropy(text):
        return cross_entropy(text.rstrip(".").split(), shipped_statistics())

    assert said(*things, selection="entropy") == min(texts, key=entropy)
    assert entropy("a dog on a couch") < entropy("couch a on dog a")


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (thing("dog", RIGHT, confidence=0.1), "too low"),
        (thing("horse", confidence=0.6), "a surer cow is in the same place"),
        (thing("toilet", RIGHT, confidence=0.3), "captions do not put it with"),
    ],
)
def test_weak_and_implausible_detections_are_dropped_with_a_reason(other, reason):
    description = described(thing("cow", confidence=0.9), other, length=5)
    [dropped] = description.dropped
    assert (description.text, dropped.id) == ("A cow.", "2")
    assert reason in dropped.reason


def test_a_drawn_box_is_never_dropped():
    assert not described("cow", "horse", thing("toilet", RIGHT), min_confidence=1).dropped


def test_nothing_believable_gives_no_sentence():
    assert said() == said(thing("cow", confidence=0.01)) == ""


def test_further_detectors_are_for_what_is_expected_and_not_yet_seen():
    further = described(thing("cat", ON_SEAT), thing("sofa", SEAT)).further_detectors
    assert {suggestion.kind for suggestion in further} == {"object", "action", "attribute"}
    assert not {"cat", "couch", "sofa"} & {suggestion.label for suggestion in further}
    assert "track" in {suggestion.label for suggestion in described("train").further_detectors}


@pytest.mark.parametrize(
    "options", [{"length": 0}, {"selection": "x"}, {"amounts": "x"}, {"min_confidence": 2}]
)
def test_a_wrong_option_is_refused(options):
    with pytest.raises(InputError, match=r"choose from|from 0 to 1"):
        Options(**options)


@pytest.mark.parametrize("seed", range(4))
def test_any_picture_is_described_in_the_grammar_and_from_the_evidence(seed):
    chance, statistics = random.Random(seed), shipped_statistics()
    labels = [*sorted(statistics.mention_model["labels"]), "sky", "grass", *["person"] * 30]
    labels += ODD_LABELS

    def some(*words):
        return {word: chance.random() for word in words if chance.random() < 0.2}

    def one():
        (left, right), (top, bottom) = (sorted(chance.choices(range(500), k=2)) for _ in "xy")
        return thing(
            chance.choice(labels),
            (left, top, right, bottom) if chance.random() < 0.9 else None,
            confidence=chance.choice([None, chance.random()]),
            attributes=some("black", "white", "brown", "big", "furry", "wooden"),
            actions=some("sit", "hold") if chance.random() < 0.3 else {},
        )

    for _ in range(RUNS):
        options = Options(
            guess=chance.random() < 0.5,
            length=chance.choice([*LENGTHS]),
            selection=chance.choice([*SELECTIONS]),
            amounts=chance.choice([*AMOUNT_STYLES]),
        )
        picture = picture_of(*(one() for _ in range(chance.choice([1, 2, 3, 5, 12]))))
        record = check(describe(picture, options))
        assert options.guess or not record["guessed"]
        assert record["text"] or len(record["dropped"]) == len(picture.detections)


@pytest.mark.parametrize("guess", [False, True])
def test_all_of_midges_own_detections(guess):
    pictures = read_detections(real_data("midge/detections.yaml"))
    assert (len(pictures), sum(len(picture.detections) for picture in pictures)) == (95, 245)
    assert all(check(describe(picture, Options(guess=guess)))["text"] for picture in pictures)
