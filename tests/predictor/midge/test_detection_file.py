import json
import random
import re
from contextlib import suppress

import pytest
import yaml

from predictor.errors import InputError
from predictor.midge import Options, describe, detection_file, read_detections
from predictor.midge.detection_file import is_detection_file
from predictor.scene import Box
from tests.support.fuzzing import RUNS, damaged
from tests.support.samples import as_bytes

ENTRIES = [
    {"id": 1, "type": 1, "label": "dog", "score": 1.5, "post_id": "a.txt"}
    | {"bbox": [180, 110, 140, 150], "attrs": {"black": 0.8}, "preps": {"1,2": "against"}},
    {"id": 1, "type": 2, "label": "sleep", "score": 0.4, "post_id": "a.txt"},
    {"id": 2, "label": "sofa", "score": -0.2, "post_id": "a.txt", "bbox": [50, 150, 400, 230]},
    {"id": 1, "label": "no", "score": 0.5, "post_id": "b.txt", "attrs": None, "bbox": None},
]
CLEAN = yaml.safe_dump(ENTRIES, sort_keys=False, default_flow_style=None)
LOOSE = """\
- id: 1, type: 1, label: train, score: 0.7, bbox: (60.0, 50.0, 400.0, 190.0),
  attrs: {‘red’: 0.61, 'furry':.02, ..., 'wooden': 0.1}
- id: 2, type: 1, label: road, score: 0.9, bbox: [1.0, 90.0, 450.0, 230.0], attrs: {'red': 0, ... }
- preps {1,2}: 'by'
"""
BOMB = "- a0: &a0 [x, x]\n" + "".join(
    f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)
)


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "found.yaml").write_bytes(as_bytes(content))
        return read_detections(tmp_path / "found.yaml")

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        json.dumps(ENTRIES),
        "\ufeff# found today\r\n---\r\n" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("[50, 150, 400, 230]", "(50, 150, 400, 230)"),
        CLEAN.replace("{black: 0.8}", "\"{'black': '0.8'}\""),
        CLEAN.replace("a.txt", "&name a.txt", 1).replace("id: a.txt", "id: *name"),
    ],
)
def test_the_forms_of_a_file_mean_the_same(read, content, tmp_path):
    first, second = read(content)
    assert is_detection_file(tmp_path / "found.yaml")
    assert (first.image, second.detections[0].label) == ("a.txt", "no")
    assert first.detections[1].box == Box(50, 150, 450, 380)
    assert first.relations == {("1", "2"): "against"}
    assert describe(first).text == "A black dog sleeping on a couch."


def test_the_notation_of_the_papers_figure(read):
    [picture] = read(LOOSE)
    assert (picture.image, picture.relations) == ("found", {("1", "2"): "by"})
    assert picture.detections[0].attributes == {"red": 0.61, "furry": 0.02, "wooden": 0.1}
    assert re.fullmatch("A red train (by|near|next to) the road.", describe(picture).text)


def test_scores_are_margins_if_any_lies_outside_0_to_1(read):
    assert read("- {label: dog, score: 0.2}")[0].detections[0].confidence == 0.2
    dog, cat = read("- {label: dog, score: 0}\n- {label: cat, score: -1}")[0].detections
    assert (dog.confidence, round(cat.confidence, 2)) == (0.5, 0.27)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a list of detections"),
        ("[]", "list of detections is empty"),
        ("- label: [", "not valid YAML"),
        ("- id: 1", "detection 1: “label” is missing"),
        ("- {label: dog, bbox: [1, 2]}", "four numbers"),
        ("- {label: dog, bbox: [1, 2, -3, 4]}", "negative"),
        ("- {label: dog, score: high}", "not a number"),
        ("- {label: dog, type: 3}", "1 for an object"),
        ("- {label: dog, preps: {a: by}}", "two ids"),
        ("- {id: 1, label: dog}\n- {id: 1, label: cat}", "two objects with the id"),
        ("- label: dog\n  label: cat", "gives “label” twice"),
        ("- !!python/object/apply:builtins.print [x]", "not an object"),
        ("- &loop [*loop]", "not valid YAML"),
        ("- label: dog".encode("utf-16"), "save it again as UTF-8"),
        pytest.param(BOMB, "aliases", id="bomb"),
        pytest.param("[" * 200_000, "nest", id="deep"),
        pytest.param("- " * 200_000, "nested more than", id="deep blocks"),
        pytest.param(f"- label: x\n  attrs: '{'[' * 200_000}'", "nest", id="deep in text"),
        pytest.param(f"- preps{' ' * 500_000}x", "not an object", id="long line"),
        pytest.param("[" + "1," * 3_000_001, "split it", id="values"),
        pytest.param("- label: dog\n" * 5_001, "limit of 5,000", id="crowded"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(read, content, cause):
    with pytest.raises(InputError, match=f"found.yaml: .*{cause}"):
        read(content)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.yaml").open("wb") as file:
        file.truncate(detection_file.MAX_BYTES * 2)
    with pytest.raises(InputError, match="over the limit of 50 MB"):
        read_detections(tmp_path / "huge.yaml")


@pytest.mark.parametrize("content", [ENTRIES, CLEAN, LOOSE], ids=["json", "yaml", "loose"])
def test_a_damaged_file_is_described_or_refused(read, content):
    chance, texts = random.Random(7), []
    for _ in range(RUNS * 3):
        with suppress(InputError):
            for picture in read(damaged(content, chance)):
                texts.append(describe(picture, Options(guess=True, length=5)).text)
    assert any(texts)


def test_json_may_lack_boxes_and_escape_an_emoji(tmp_path):
    path = tmp_path / "found.json"
    path.write_text(r'[{"post_id": "\ud83d\udc15.jpg", "label": "dog"}]')
    assert is_detection_file(path)
    assert [picture.image for picture in read_detections(path)] == ["🐕.jpg"]
