"""Steps 3 and 6: the order of nouns, and the prepositions and verbs between them."""

import pytest

from predictor import prepositions
from predictor.midge import Options, describe
from predictor.midge.geometry import relation
from predictor.scene import Box, Pair, Region
from tests.support.pictures import (
    MIDDLE,
    ON_SEAT,
    RIGHT,
    SEAT,
    described,
    picture_of,
    said,
    thing,
)

DOG_ON_SOFA = thing("dog", ON_SEAT), thing("sofa", SEAT)
HORSE, SADDLE = thing("horse", (100, 120, 400, 380)), (200, 20, 290, 260)


def sources(description):
    words = description.to_dict()["words"]
    return {word["source"] for word in words if word["tag"] == "IN"}


@pytest.fixture(scope="module")
def always_under():
    dog, sofa = (Region(label, box) for label, box, _ in DOG_ON_SOFA)
    pairs = [Pair(f"{n}.jpg", 500, 400, dog, sofa, prepositions=("under",)) for n in range(5)]
    return prepositions.train(pairs, "prior")


@pytest.mark.parametrize(
    ("first", "name"),
    [
        ((40, 40, 60, 60), "against"),
        ((40, -50, 60, 10), "above"),
        ((40, 110, 60, 150), "below"),
        ((200, -50, 260, -10), "by"),
    ],
)
def test_the_four_relations(first, name):
    assert relation(Box(*first), Box(0, 0, 100, 100)) == name


@pytest.mark.parametrize("subject", ["person", "dog", "aardvark"])
def test_what_lives_comes_before_furniture_in_any_order_of_input(subject):
    things = thing("bench", RIGHT), thing(subject)
    assert said(*things) == said(*reversed(things))
    assert said(*things).split()[1] == subject


def test_an_unseen_noun_borrows_from_its_hypernyms():
    assert said("okapi", guess=True).endswith("in a field.")
    assert said(thing("blorf", ON_SEAT), thing("table", SEAT)) == "A blorf on a table."


def test_the_boxes_decide_between_on_and_beside():
    assert said(thing("person", SADDLE), HORSE) == "A person on a horse."
    assert said(thing("person", (405, 80, 490, 380)), HORSE) == "A person next to a horse."
    assert " on " not in said(thing("person", (290, 60, 390, 395)), HORSE)


def test_only_what_flies_is_in_the_sky():
    sky = thing("sky", (0, 0, 500, 350))
    assert said("airplane", sky) == "An airplane in the sky."
    for label in ("dog", "person", "motorcycle"):
        words = said(label, sky).split()
        assert words[1] == label
        assert not {"in", "on"} & set(words)


def test_the_crowd_comes_before_a_predictor_and_that_before_the_corpus(always_under):
    crowd = {("1", "2"): ("in front of", "near")}
    runs = [
        described(*DOG_ON_SOFA, crowd=crowd, predictor=always_under),
        described(*DOG_ON_SOFA, predictor=always_under),
        described(*DOG_ON_SOFA),
    ]
    assert [(run.text, sources(run)) for run in runs] == [
        ("A dog in front of a couch.", {"crowd"}),
        ("A dog under a couch.", {"predictor"}),
        ("A dog on a couch.", {"corpus"}),
    ]


@pytest.mark.parametrize("selection", ["likeliest", "longest", "entropy"])
@pytest.mark.parametrize("guess", [False, True])
def test_the_crowds_word_is_kept_under_every_option(selection, guess):
    crowd = {("1", "2"): ("behind",)}
    text = said(thing("person", SADDLE), HORSE, crowd=crowd, guess=guess, selection=selection)
    assert "behind a horse" in text


def test_the_crowds_word_keeps_its_direction():
    assert said(*DOG_ON_SOFA, crowd={("2", "1"): ("under",)}) == "A couch under a dog."
    dogs = "dog", thing("dog", RIGHT)
    assert said(*dogs, crowd={("1", "2"): ("behind",)}) == "A dog behind another dog."


def test_none_of_these_gives_no_preposition():
    assert said(*DOG_ON_SOFA, crowd={("1", "2"): ("NONE",)}) == "A dog and a couch."


def test_a_relation_from_the_file_serves_without_boxes():
    things = thing("cat", None), thing("table", None)
    assert said(*things, relations={("1", "2"): "below"}) == "A cat under a table."


@pytest.mark.parametrize(
    ("action", "text"),
    [
        ("sleep", "A person sleeping."),
        ("sits", "A person sitting."),
        ("lying_down", "A person lying down."),
        ("takingphoto", "A person taking a photo."),
        ("holding", "A person holding something."),
    ],
)
def test_a_detected_action_is_a_verb(action, text):
    assert said(thing("person", actions={action: 0.9})) == text


def test_a_weak_action_is_not():
    assert said(thing("person", actions={"sleep": 0.1})) == "A person."


def test_an_action_takes_only_an_object_that_suits_it():
    def doing(action):
        return said(thing("person", SADDLE, actions={action: 0.9}), HORSE)

    assert doing("ride") == doing("ridinghorse") == "A person riding a horse."
    assert doing("read") == "A person reading something on a horse."


def test_a_verb_also_gives_a_full_sentence():
    others = described(thing("dog", MIDDLE, actions={"sleep": 0.9})).others()
    trees = [other["tree"] for other in others]
    assert "(S (NP (DT A) (NN dog)) (VP (VBZ sleeps)))" in trees


def test_guessed_words_are_marked_and_only_they():
    description = described(*DOG_ON_SOFA, guess=True)
    assert description.marked.startswith("A dog [")
    assert description.marked.endswith("] on a couch [in a living room].")
    guessed = description.to_dict()["guessed"]
    assert guessed[1:] == ["in", "a", "living", "room"]
    assert described(*DOG_ON_SOFA).to_dict()["guessed"] == []


def test_a_guessed_verb_suits_the_guessed_place():
    things = thing("airplane", (0, 100, 380, 300)), thing("person", (385, 180, 440, 310))
    text = said(*things, guess=True)
    assert not ("flying" in text and ("runway" in text or "tarmac" in text))
    assert text != said(*things)


@pytest.mark.parametrize(
    ("action", "text"),
    [
        ("sit_on", "A person sitting."),
        ("talk_on_phone", "A person talking on a phone."),
        ("drinking_water", "A person drinking water."),
        ("brushing_teeth", "A person brushing teeth."),
        ("standing_still", "A person standing still."),
        ("other", "A person."),
    ],
)
def test_an_action_may_name_a_preposition_and_any_kind_of_noun(action, text):
    assert said(thing("person", actions={action: 0.9})) == text


def test_an_actions_preposition_leads_to_the_detected_object():
    looking = thing("person", actions={"look_at": 0.9})
    assert said(looking, thing("laptop", (280, 150, 400, 250))) == "A person looking at a laptop."


def test_what_is_not_in_the_sky_is_under_it():
    assert said("motorcycle", thing("sky", (330, 0, 500, 300))) == "A motorcycle under the sky."
    assert said("bird", thing("sky", (0, 0, 500, 400))) == "A bird in the sky."


@pytest.mark.parametrize(("first", "second"), [("cat", "table"), ("person", "horse")])
def test_what_is_at_the_foot_of_a_thing_is_not_on_it(first, second):
    assert " on " not in said(thing(first, (200, 240, 300, 350)), thing(second, (50, 50, 450, 350)))


def test_snow_is_not_guessed_on_brown_ground():
    skier = thing("person"), thing("snowboard", (120, 270, 350, 320))
    white, brown = (
        describe(picture_of(*skier, background={colour: 0.9}), Options(guess=True)).text
        for colour in ("white", "brown")
    )
    assert "the snow" in white
    assert "the snow" not in brown
