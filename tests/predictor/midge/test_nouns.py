"""Steps 4, 5 and 7: what grows from one noun."""

import pytest

from tests.support.pictures import RIGHT, row_of, said, thing


@pytest.mark.parametrize(
    ("label", "one", "two"),
    [
        ("dog", "A dog.", "Two dogs."),
        ("boy", "A boy.", "Two boys."),
        ("person", "A person.", "Two people."),
        ("sheep", "A sheep.", "Two sheep."),
        ("fish", "A fish.", "Two fish."),
        ("knife", "A knife.", "Two knives."),
        ("umbrella", "An umbrella.", "Two umbrellas."),
        ("SUV", "An SUV.", "Two SUVs."),
        ("skis", "Skis.", "Skis."),
        ("sky", "The sky.", "The sky."),
        ("grass", "Grass.", "Grass."),
        ("tvmonitor", "A TV monitor.", "Two TV monitors."),
        ("wine_glass", "A wine glass.", "Two wine glasses."),
        ("okapi", "An okapi.", "Two okapis."),
        ("blorf", "A blorf.", "Two blorfs."),
        ("snow", "Snow.", "Snow."),
        ("sun", "The sun.", "The sun."),
        ("cardboard", "Cardboard.", "Cardboard."),
        ("cattle", "Cattle.", "Cattle."),
        ("head", "A head.", "Two heads."),
        ("cloud", "A cloud.", "Two clouds."),
        ("potato", "A potato.", "Two potatoes."),
        ("mango", "A mango.", "Two mangoes."),
        ("dishwasher", "A dishwasher.", "Two dishwashers."),
        ("a dog", "A dog.", "Two dogs."),
        ("8-ball", "An 8-ball.", "Two 8-balls."),
        ("17", "An object.", "Two objects."),
    ],
)
def test_determiners_and_plurals(label, one, two):
    assert [said(*row_of(label, number)) for number in (1, 2)] == [one, two]


def test_amounts_are_numerals_vague_or_bare():
    chairs = row_of("chair", 4)
    assert said(*chairs, amounts="exact") == "Four chairs."
    assert said(*chairs, amounts="bare") == "Chairs."
    assert said(*row_of("sheep", 9), amounts="vague") == "A herd of sheep."
    assert said(*row_of("person", 9)) == "A group of people."


def test_a_speck_is_counted_only_when_the_exact_number_is_asked_for():
    people = "person", thing("person", (0, 0, 8, 20))
    assert said(*people) == "A person."
    assert said(*people, amounts="exact") == "Two people."


def test_labels_become_the_usual_word_unless_they_are_kept():
    assert said("sofa") == "A couch."
    assert said("sofa", keep_labels=True) == "A sofa."


@pytest.mark.parametrize(
    ("label", "attributes", "text"),
    [
        ("dog", {"black": 0.8, "white": 0.6}, "A black dog."),
        ("dog", {"big": 0.4, "small": 0.9}, "A small dog."),
        ("dog", {"black": 0.29}, "A dog."),
        ("dog", {"black": 0.9, "furry": 0.5}, "A furry black dog."),
        ("table", {"wooden": 0.9, "brown": 0.8, "small": 0.7}, "A small brown wooden table."),
        ("sky", {"blue": 0.8, "clear": 0.4}, "A clear blue sky."),
        ("cat", {"orange": 0.8}, "An orange cat."),
        ("cow", {"blue": 0.9}, "A cow."),
        ("grass", {"furry": 0.9}, "Grass."),
        ("road", {"rusty": 0.9}, "A road."),
        ("bicycle", {"wooden": 0.9}, "A bicycle."),
        ("person", {"black": 0.9}, "A person in black."),
    ],
)
def test_adjectives_are_strong_plausible_exclusive_and_in_order(label, attributes, text):
    assert said(thing(label, attributes=attributes)) == text


@pytest.mark.parametrize("pair", [("black", "white"), ("big", "small")])
def test_adjectives_tell_two_of_a_kind_apart(pair):
    first, second = ({word: 0.9} for word in pair)
    text = said(thing("dog", attributes=first), thing("dog", RIGHT, attributes=second)).lower()
    assert all(f"a {word} dog" in text for word in pair)


def test_a_plural_has_only_the_adjectives_that_all_share():
    black = thing("dog", attributes={"black": 0.9})
    assert said(black, thing("dog", RIGHT, attributes={"black": 0.7})) == "Two black dogs."
    assert said(black, thing("dog", RIGHT)) == "Two dogs."


@pytest.mark.parametrize("label", ["snowboard", "surfboard", "toy", "mitt", "keypad", "smokestack"])
def test_a_label_never_becomes_another_thing(label):
    assert said(label) == f"A {label}."
