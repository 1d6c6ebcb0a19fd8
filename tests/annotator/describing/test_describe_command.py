"""No test here has a database, so any use of one would fail it."""

import re

import pytest
from django.core.management import CommandError
from PIL import Image

from tests.support.commands import as_json, run
from tests.support.programs import real_data
from tests.support.samples import coco, json_lines, picture, record, voc, voc_set, write

MIDGE_FILE = """\
- {id: 1, label: dog, score: 0.9, post_id: one, bbox: [60, 10, 40, 40], attrs: {black: 0.9}}
- {id: 2, label: sofa, score: 0.8, post_id: one, bbox: [20, 40, 160, 50]}
- {id: 1, label: cow, score: 0.1, post_id: two, bbox: [0, 0, 50, 50]}
"""


def test_a_folder_gives_text_and_trees_of_the_same_words(tmp_path):
    first, second = as_json("describe", write(tmp_path, voc_set(("a", "b"))), "--keep-labels")
    assert (first["image"], second["image"]) == ("a.jpg", "b.jpg")
    [tree] = first["trees"]
    assert " ".join(re.findall(r" ([^ ()]+)\)", tree)) + "." == first["text"]
    labels = {item["id"]: item["label"] for item in first["objects"]}
    nouns = {word["text"]: labels[id_] for word in first["words"] for id_ in word["objects"]}
    assert nouns == {"dog": "dog", "sofa": "sofa"}
    assert (first["guessed"], first["model_labelled"]) == ([], False)


def test_a_midge_file_with_everything_shown(tmp_path):
    path = write(tmp_path, {"found.yaml": MIDGE_FILE}) / "found.yaml"
    out, _ = run("describe", path, "--trees", "--candidates", "--detectors")
    assert out.startswith("one: A black dog ")
    for part in ("(NN dog)", "or, as sentence 1:", "object detectors worth running:"):
        assert part in out
    assert out.endswith("two: (nothing to describe)\n  dropped cow (1): its score is too low\n")
    assert "cow" in as_json("describe", path, "--min-confidence", 0)[1]["text"]
    assert as_json("describe", path, "--length", 1)[0]["text"] == "A dog."
    assert as_json("describe", path, "--candidates")[0]["candidates"]


def test_guesses_are_marked(tmp_path):
    path = write(tmp_path, {"a.json": coco({"a.jpg": [("cow", (50, 20, 150, 90))]})}) / "a.json"
    assert run("describe", path)[0] == "a.jpg: A cow.\n"
    [guessed] = as_json("describe", path, "--guess")
    assert guessed["guessed"]
    assert "[" in guessed["marked"]
    assert "[" not in guessed["text"]
    assert run("describe", path, "--guess")[0] == f"a.jpg: {guessed['marked']}\n"


def test_colours_come_from_the_photo(tmp_path):
    photo = Image.new("RGB", (200, 100), "white")
    photo.paste((210, 15, 15), (40, 20, 160, 90))
    write(tmp_path, {"a.xml": voc([("bus", (40, 20, 160, 90))]), "a.jpg": picture(photo)})
    assert run("describe", tmp_path)[0] == "a.jpg: A red bus.\n"
    assert run("describe", tmp_path, "--no-colours")[0] == "a.jpg: A bus.\n"


def test_pair_records_give_their_prepositions(tmp_path):
    write(tmp_path, {"pairs.jsonl": json_lines([record(prepositions=["behind"])])})
    assert "dog behind" in run("describe", tmp_path / "pairs.jsonl")[0]


def test_a_model_file_gives_prepositions(tmp_path):
    pairs = [record(prepositions=["beyond"], image=f"{number}.jpg") for number in range(6)]
    write(tmp_path, {"pairs.jsonl": json_lines(pairs)})
    run("train", tmp_path / "pairs.jsonl", "--model", "prior", "-o", tmp_path / "a.model")
    folder = write(tmp_path / "voc", voc_set())
    [found] = as_json("describe", folder, "--model", tmp_path / "a.model")
    assert [word["text"] for word in found["words"] if word["source"] == "predictor"] == ["beyond"]


def test_an_unreadable_photo_is_reported_beside_valid_json(tmp_path):
    write(tmp_path, voc_set(("a", "b")) | {"JPEGImages/b.jpg": b"not a photo"})
    assert as_json("describe", tmp_path)[0]["image"] == "a.jpg"
    assert "b.jpg: it is not a photo" in run("describe", tmp_path)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere"),
        (["empty"], "no annotations were found"),
        (["broken"], r"(?s)a\.xml.*--detect"),
        (["voc", "--model", "broken/a.xml"], "a.xml"),
        (["voc", "--statistics", "broken/a.xml"], "not a statistics file"),
        (["voc", "--min-confidence", "7"], "from 0 to 1"),
        (["voc", "--length", "9"], "invalid choice"),
        (["--study", "any", "--detect"], "goes with a PATH"),
    ],
)
def test_bad_input_is_named(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(write(tmp_path, {"broken/a.xml": "<annotation", "broken/a.jpg": picture()}))
    write(tmp_path / "voc", voc_set())
    (tmp_path / "empty").mkdir()
    with pytest.raises(CommandError, match=message):
        run("describe", *arguments)


def test_all_of_midges_own_photos_are_described():
    described = as_json("describe", real_data("midge/detections.yaml"))
    assert len(described) == 95
    assert all(one["text"] and one["trees"] for one in described)
