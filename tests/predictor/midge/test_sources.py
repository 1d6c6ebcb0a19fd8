"""Pictures from files, and their colours from the pixels."""

import random

import pytest
from PIL import Image

from predictor.midge import Options, describe, open_pictures, shipped_statistics
from predictor.midge.colours import with_colours
from tests.support import samples
from tests.support.pictures import MIDDLE, picture_of

GRASS = (70, 140, 50)


def photo(colour, ground=GRASS):
    image = Image.new("RGB", (500, 400), ground)
    image.paste(colour, MIDDLE)
    return image


def seen(label, image, **options):
    picture = with_colours(picture_of(label), image, shipped_statistics())
    return describe(picture, Options(**options)).text


def texts(path, **options):
    with open_pictures(path, shipped_statistics(), **options) as source:
        return [describe(picture).text for picture in source.pictures]


@pytest.mark.parametrize(
    ("label", "colour", "text"),
    [
        ("bus", (200, 20, 20), "A red bus."),
        ("car", (20, 60, 200), "A blue car."),
        ("dog", (10, 10, 10), "A black dog."),
        ("horse", (110, 70, 40), "A brown horse."),
        ("cow", (20, 60, 200), "A cow."),
        ("person", (20, 60, 200), "A person in blue."),
        ("person", (110, 70, 40), "A person."),
        ("person", (235, 190, 160), "A person."),
    ],
)
def test_colours_are_measured_and_skin_is_never_named(label, colour, text):
    assert seen(label, photo(colour)) == text


def test_two_colours_are_named_in_their_usual_order():
    image = photo((245, 245, 245))
    image.paste((10, 10, 10), (150, 100, 230, 300))
    assert seen("cat", image) == "A black and white cat."


def test_a_photo_without_colour_gives_its_objects_none():
    noise = Image.frombytes("L", (50, 40), random.Random(1).randbytes(2000)).convert("RGB")
    assert seen("dog", noise) == "A black and white photo of a dog."


def test_the_ground_steers_a_guessed_setting():
    assert "field" in seen("horse", photo((110, 70, 40)), guess=True)
    assert "sky" in seen("airplane", photo((250, 250, 250), (90, 140, 230)), guess=True)


def test_annotations_are_described_with_their_photos_or_without(tmp_path):
    bus = samples.voc([("bus", MIDDLE)], size=(500, 400))
    samples.write(tmp_path, {"a.xml": bus})
    assert texts(tmp_path) == ["A bus."]
    samples.write(tmp_path, {"a.jpg": samples.picture(photo((200, 20, 20)))})
    assert texts(tmp_path) == ["A red bus."]
    assert texts(tmp_path, colours=False) == ["A bus."]


def test_a_detection_file_finds_its_photos_by_stem(tmp_path):
    found = "- {label: bus, post_id: a.txt, bbox: [150, 100, 170, 200]}"
    files = {"found.yaml": found, "photos/a.jpg": samples.picture(photo((200, 20, 20)))}
    samples.write(tmp_path, files)
    assert texts(tmp_path / "found.yaml", images=tmp_path / "photos") == ["A red bus."]


@pytest.mark.parametrize(
    ("language", "word", "text"),
    [("en", "behind", "A dog behind a couch."), ("de", "hinter", "A dog on a couch.")],
)
def test_an_export_gives_its_consensus_if_that_is_english(tmp_path, language, word, text):
    study = {"slug": "s", "language": language, "vocabulary": {"prepositions": [word]}}
    export = {"format_version": 1, "study": study, "pairs": [samples.record(prepositions=[word])]}
    assert texts(samples.write(tmp_path, {"export.json": export}) / "export.json") == [text]


def test_tyres_and_the_sky_behind_are_not_paint():
    car = photo((200, 20, 20))
    car.paste((10, 10, 10), (150, 215, 320, 300))
    assert seen("car", car) == "A red car."
    sky = (90, 140, 230)
    assert seen("airplane", photo(sky, sky)) == "An airplane."
