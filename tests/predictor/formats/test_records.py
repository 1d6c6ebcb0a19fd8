import json

import pytest

from predictor.errors import InputError
from predictor.formats.record_csv import PAIR_COLUMNS
from predictor.formats.records import read_pairs
from predictor.scene import Answer, Box, Pair, Region
from tests.support.samples import DOG, SOFA, json_lines, picture, read, record, write

ANSWER = {"annotator": "a1", "prepositions": ["On_Top_Of", "on"], "seconds": 4.2, "late": True}
RECORD = record(prepositions=["ON"], answers=[ANSWER], unknown={"keys": "are ignored"})
PAIR = Pair(
    *("a.jpg", 200, 100, Region("dog", Box(*DOG[1])), Region("sofa", Box(*SOFA[1])), ("on",)),
    (Answer("a1", ("on top of", "on"), seconds=4.2, late=True),),
)
CSV = (
    "image,width,height,subject_label,subject_left,subject_top,subject_right,subject_bottom,"
    "object_label,object_left,object_top,object_right,object_bottom,"
    "consensus,annotator,prepositions,seconds,late\n"
    "a.jpg,200,100,dog,60,10,100,50,sofa,20,40,180,90,on,a1,on top of|on,4.2,TRUE\n"
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.jsonl", json_lines([RECORD])),
        ("p.jsonl", "\ufeff\r\n" + json.dumps(RECORD) + "\r\n\r\n"),
        ("p.json", json_lines([RECORD])),
        ("p.json", {"format_version": 1, "study": {}, "pairs": [RECORD]}),
        ("p.json", json.dumps([RECORD], indent=2)),
        ("p.jsonl", json.dumps({"pairs": [RECORD]}, indent=2)),
        ("p.csv", CSV),
    ],
)
def test_every_form_gives_the_same_pair(tmp_path, name, content):
    assert read_pairs(write(tmp_path, {name: content}) / name) == [PAIR]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("3", "not an object"),
        (json.dumps(record(width=float("nan"))), "not valid JSON"),
        (json.dumps(record(width=0)), "at least 1 pixel"),
        (json.dumps(record(image=None)), "“image” is missing"),
        (json.dumps(record(("dog", (1, 2, 3)))), "“subject”: “box” must be"),
        (json.dumps(record(("dog", (5, 5, 5, 9)))), "no area"),
        (json.dumps(record(("dog", (1, 2, True, 4)))), "not a number"),
        (json.dumps(record(("d\0g", DOG[1]))), "control character"),
        (json.dumps(record(prepositions="on")), "not a list"),
        (json.dumps(record(prepositions=["on", "none"])), "stands alone"),
        (json.dumps(record(answers=[{"annotator": "a", "prepositions": []}])), "is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_named_by_its_line(tmp_path, line, cause):
    write(tmp_path, {"p.jsonl": json_lines([RECORD]) + "\n" + line})
    with pytest.raises(InputError, match=rf"p\.jsonl: line 3: .*{cause}"):
        read_pairs(tmp_path / "p.jsonl")


@pytest.mark.parametrize(("content", "cause"), [("", "no pair records"), ("{}", "not an export")])
def test_a_file_without_records_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read_pairs(write(tmp_path, {"p.json": content}) / "p.json")


def test_an_import_passes_over_a_bad_record(tmp_path):
    result = read(tmp_path, {"p.jsonl": "{oops\n" + json_lines([RECORD]), "a.jpg": picture()})
    assert [one.pair.answers for one in result.records] == [PAIR.answers]
    assert result.skipped[0].reason.startswith("line 1: it is not valid JSON")


def test_a_releases_repeats_are_merged_and_its_scaled_photos_found(tmp_path):
    files = {
        "data/train.jsonl": json_lines([RECORD | {"file_name": "photos/9f.jpg"}]),
        "data/test.jsonl": "",
        "answers.csv": CSV,
        "study.json": {"slug": "pets", "vocabulary": {}},
        "croissant.json": {"@type": "sc:Dataset"},
        "photos/9f.jpg": picture(size=(100, 50)),
    }
    result = read(tmp_path, files)
    assert (result.boxes, result.counts, result.skipped) == ({"a.jpg": [SOFA, DOG]}, {}, [])
    assert [one.pair.answers for one in result.records] == [PAIR.answers]
    assert result.photos["a.jpg"].frame.size == (100, 50)


def test_an_export_that_lost_a_column_is_not_taken_for_a_table_of_boxes(tmp_path):
    header = ",".join(column for column in PAIR_COLUMNS if column != "subject_label")
    with pytest.raises(InputError, match="subject_label not found"):
        read(tmp_path, {"export.csv": header})
