"""Most tests tag their few words from a list. Those with spaCy need the learn extra."""

import json
import random
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from predictor.errors import InputError
from predictor.midge import load_statistics
from predictor.midge.learning.captions import Captioned, read_captions
from predictor.midge.learning.learn import learn, to_bytes
from predictor.midge.learning.parsing import Token
from predictor.midge.learning.phrases import read_caption
from predictor.midge.learning.wordnet import WordNet, find_wordnet
from predictor.midge.options import SELECTIONS
from predictor.midge.statistics import SHIPPED
from tests.support.fuzzing import RUNS, damaged
from tests.support.pictures import ON_SEAT, SEAT, described, said, thing
from tests.support.programs import real_data
from tests.support.samples import write

TAGS = {"a": "DT", "the": "DT", "two": "CD", "purple": "JJ", "next": "JJ", "to": "TO", "and": "CC"}
TAGS |= dict.fromkeys(("in", "on", "of"), "IN") | {"sleeping": "VBG", "goats": "NNS"}
LEMMAS = {"sleeping": "sleep", "goats": "goat"}
CAPTIONS = ["A purple goat sleeping in a barn.", "A goat on a piano", "Two goats in a barn"] * 20
RECORD = {"width": 9, "height": 9, "captions": ["A goat"]}
RECORD["objects"] = [{"label": "goat", "box": [0, 0, 5, 5]}]


def tag(texts):
    for text in texts:
        yield [Token(word, LEMMAS.get(word, word), TAGS.get(word, "NN")) for word in text.split()]


@pytest.fixture(scope="module")
def wordnet():
    try:
        return WordNet(find_wordnet())
    except InputError:
        pytest.skip("install WordNet to run this test")


def learned(folder, document):
    return load_statistics(write(folder, {"own.json": to_bytes(document)}) / "own.json")


def run_learn(*arguments):
    output = StringIO()
    call_command("learn", *map(str, arguments), stdout=output)
    return output.getvalue()


def test_long_prepositions_amounts_and_compounds_are_rejoined():
    [tokens] = tag(["a group of goats in front of a black and white hot dog next to the barn"])
    phrases, links = read_caption(tokens, {"goat", "hot dog", "barn"})
    assert [(p.determiner, p.adjectives, p.noun) for p in phrases] == [
        ("a group of", (), "goat"),
        ("a", ("black and white",), "hot dog"),
        ("the", (), "barn"),
    ]
    assert [link.preposition for link in links] == ["in front of", "next to"]


def test_descriptions_follow_the_captions_that_were_learned(wordnet, tmp_path):
    own = learned(tmp_path, learn([Captioned([text]) for text in CAPTIONS], tag, wordnet))
    goat = thing("goat", attributes={"purple": 0.9})
    assert said(goat) == "A goat."
    assert said(goat, statistics=own) == "A purple goat."
    assert described("goat", statistics=own, guess=True).marked == "A goat [sleeping in a barn]."
    unseen = thing("sheep", ON_SEAT), thing("harp", SEAT)
    assert said(*unseen, statistics=own) == "A sheep on a harp."


def test_one_caption_is_enough_to_describe_anything(wordnet, tmp_path):
    own = learned(tmp_path, learn([Captioned(["goat"])], tag, wordnet))
    person = thing("person", ON_SEAT, attributes={"red": 1, "big": 1}, actions={"sit": 1})
    for selection in SELECTIONS:
        text = said(
            person,
            "dog",
            "dog",
            thing("sofa", SEAT),
            statistics=own,
            guess=True,
            selection=selection,
        )
        assert all(word in text.lower() for word in ("person", "two dogs", "sofa"))


def test_boxes_teach_what_is_mentioned(wordnet, tmp_path):
    objects = [*RECORD["objects"], {"label": "cup", "box": [4, 4, 9, 9]}]
    path = write(tmp_path, {"c.json": [RECORD | {"objects": objects}] * 60}) / "c.json"
    own = learned(tmp_path, learn(read_captions(path), tag, wordnet))
    biases = own.mention_model["labels"]
    assert biases["goat"] > 0 > biases["cup"]
    assert said("goat", "cup", statistics=own, guess=True).startswith("A goat")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.txt", "\ufeffA goat\r\n\r\nA  barn\r\n"),
        ("c.txt", "1.jpg#0\tA goat\n2.jpg,A barn"),
        ("c.jsonl", '{"caption": "A goat"}\n{"captions": ["A barn"]}'),
        ("c.json", ["A goat", "A barn"]),
        ("c.json", {"annotations": [{"image_id": 1, "caption": c} for c in ("A goat", "A barn")]}),
    ],
)
def test_the_forms_of_captions(tmp_path, name, content):
    images = read_captions(write(tmp_path, {name: content}) / name)
    assert [caption for image in images for caption in image.captions] == ["A goat", "A barn"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n", "no captions"),
        ('{"caption": "a"}\n{', "line 2: it is not valid JSON"),
        ('{"text": "a"}', "a caption is missing"),
        (json.dumps(RECORD | {"width": None}), "needs the image's “width”"),
        ("é".encode("latin-1"), "UTF-8"),
        pytest.param('{"a":' * 100_000, "not valid JSON", id="deep"),
    ],
)
def test_the_command_refuses_bad_captions_and_writes_nothing(tmp_path, content, cause):
    write(tmp_path, {"c.jsonl": content})
    with pytest.raises(CommandError, match=f"c.jsonl: .*{cause}"):
        run_learn(tmp_path / "c.jsonl", "-o", tmp_path / "own.json")
    assert not (tmp_path / "own.json").exists()


def test_the_command_keeps_its_captions_and_says_what_to_install(tmp_path):
    path = write(tmp_path, {"c.txt": "A goat"}) / "c.txt"
    with pytest.raises(CommandError, match="overwrite"):
        run_learn(path, "-o", path)
    with pytest.raises(CommandError, match=r"pip install|spacy download"):
        run_learn(path, "-o", tmp_path / "own.json", "--parser", "absent_model")
    assert list(tmp_path.iterdir()) == [path]


def test_damaged_captions_are_read_or_refused(tmp_path):
    chance, read = random.Random(3), []
    for _ in range(RUNS * 3):
        with suppress(InputError):
            read += read_captions(write(tmp_path, {"c.jsonl": damaged(RECORD, chance)}) / "c.jsonl")
    assert read
    assert all(isinstance(caption, str) for image in read for caption in image.captions)


@pytest.mark.parametrize("content", ["{", "[]", "{}", {"format_version": 0}])
def test_another_file_is_not_taken_for_statistics(tmp_path, content):
    with pytest.raises(InputError, match=r"own.json: .*learn"):
        load_statistics(write(tmp_path, {"own.json": content}) / "own.json")


def test_the_shipped_statistics_are_small_and_credited():
    document = json.loads(SHIPPED.read_bytes())
    assert SHIPPED.stat().st_size < 3_000_000
    assert "CC BY 4.0" in document["credit"]
    assert "Princeton" in document["wordnet_notice"]


@pytest.mark.learn
def test_the_command_learns_with_spacy(wordnet, tmp_path):
    path = write(tmp_path, {"c.txt": "\n".join(CAPTIONS)}) / "c.txt"
    assert json.loads(run_learn(path, "-o", tmp_path / "own.json", "--json"))["captions"] == 60
    assert "barn" in said("goat", statistics=load_statistics(tmp_path / "own.json"), guess=True)


@pytest.mark.learn
def test_the_shipped_statistics_are_what_the_command_gives(wordnet, tmp_path):
    credit = json.loads(SHIPPED.read_bytes())["credit"]
    run_learn(real_data("captions/coco-val2017.jsonl"), "-o", tmp_path / "s", "--credit", credit)
    assert (tmp_path / "s").read_bytes() == SHIPPED.read_bytes()
