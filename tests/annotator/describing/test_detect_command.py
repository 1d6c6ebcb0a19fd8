import json
import random

import pytest
from django.core.management import CommandError

from annotator.models import Study
from annotator.reports.exports.records import records
from annotator.reports.exports.selection import Selection
from predictor import detection
from predictor.scene import Box, Region
from tests.support.commands import as_json, run
from tests.support.describing import pretend_to_detect
from tests.support.factories import make_user
from tests.support.samples import picture, write


@pytest.fixture
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pretend_to_detect(monkeypatch)
    files = {
        "one/a.jpg": picture(),
        "two/a.jpg": picture(colour="blue", orientation=6),
        "bad.jpg": b"no photo",
    }
    return write(tmp_path / "photos", files)


@pytest.mark.parametrize(
    "arguments",
    [
        ["detect", "photos", "-o", "out.json"],
        ["describe", "photos"],
        ["import", "photos", "--detect", "--study", "new"],
    ],
)
def test_without_the_extra_one_line_says_how_to_install_it(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(write(tmp_path, {"photos/a.jpg": picture()}))
    monkeypatch.setattr(detection, "find_spec", lambda name: None)
    with pytest.raises(CommandError, match=r'\A[^\n]*pip install "\.\[vision\]"[^\n]*\Z'):
        run(*arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["photos"]


def test_detect_writes_coco_and_lists_what_it_skipped(photos):
    summary = as_json("detect", photos, "-o", "out.json")
    assert (summary["images"], summary["objects"]) == (2, 4)
    assert [one["file"] for one in summary["skipped"]] == ["bad.jpg"]
    document = json.loads((photos.parent / "out.json").read_text())
    sizes = [(image["file_name"], image["width"]) for image in document["images"]]
    assert sizes == [("one/a.jpg", 200), ("two/a.jpg", 100)]
    assert document["annotations"][1]["bbox"] == [60, 0, 60, 50]


def test_both_ways_into_a_study_give_the_same_model_labelled_boxes(photos, db, client):
    run("detect", photos, "-o", "out.json")
    run("import", "out.json", "--images", photos, "--study", "by-file")
    run("import", photos, "--detect", "--study", "direct")
    by_file, direct = Study.objects.order_by("slug")
    exported = list(records(by_file, Selection(all=True)))
    assert exported == list(records(direct, Selection(all=True)))
    assert [record["subject"]["score"] for record in exported] == [0.93, 0.97] * 2
    assert all(one["model_labelled"] for one in as_json("describe", "--study", "by-file"))
    client.force_login(make_user(by_file))
    for path in ("photos/", f"photos/{by_file.images.first().pk}/"):
        assert ">model-labelled<" in client.get(f"/studies/by-file/{path}").text


def test_describe_finds_the_objects_of_plain_photos(photos):
    out, err = run("describe", photos, "--json")
    assert "will find the objects" in err
    assert [("dog" in one["text"], one["model_labelled"]) for one in json.loads(out)] == [
        (True, True)
    ] * 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere", "-o", "out.json"], "nowhere"),
        (["photos/bad.jpg", "-o", "out.json"], "not a photo"),
        (["photos", "-o", "no/folder.json"], "cannot be written"),
        (["photos", "-o", "photos/bad.jpg"], "the result is JSON"),
        (["photos", "-o", "out.json", "--min-score", "90"], "at most 1"),
    ],
)
def test_bad_input_leaves_files_as_they_were(photos, arguments, message):
    earlier = write(photos.parent, {"out.json": "earlier"}) / "out.json"
    with pytest.raises(CommandError, match=message):
        run("detect", *arguments)
    assert (earlier.read_text(), (photos / "bad.jpg").read_text()) == ("earlier", "no photo")


def test_of_two_finds_of_one_object_the_surer_stays():
    chance = random.Random(0)
    for _ in range(100):
        corners = [(chance.randint(0, 9), chance.randint(0, 9)) for _ in range(8)]
        found = [
            Region(chance.choice("ab"), Box(x, y, x + 30, y + 30), score=chance.random())
            for x, y in corners
        ]
        kept = detection.distinct(found)
        for region in found:
            rivals = [
                other
                for other in kept
                if other.label == region.label
                and other.score > region.score
                and detection.overlap(other.box, region.box) > 0.7
            ]
            assert (region in kept) == (not rivals)
