import json

import pytest
from django.core.management import CommandError, call_command

from annotator.models import Study
from tests.support.samples import DOG, SOFA, coco, picture, voc_set, write, zipped

pytestmark = pytest.mark.django_db


def test_json_gives_the_counts_and_what_was_skipped(tmp_path, capsys):
    files = voc_set("abc") | {"JPEGImages/b.jpg": b"not a photo"} | voc_set("d", [DOG])
    write(tmp_path, {"set.zip": zipped(files)})
    call_command("import", tmp_path / "set.zip", "--study", "pets", "--json")
    report = json.loads(capsys.readouterr().out)
    assert (report["images"], report["objects"], report["pairs"]) == (3, 5, 4)
    assert [skipped["file"] for skipped in report["skipped"]] == ["JPEGImages/b.jpg"]
    assert Study.objects.get(slug="pets").state == "open"


def test_the_report_says_what_was_changed(tmp_path, capsys):
    objects = [SOFA, DOG, DOG, ("cat", (150, 50, 250, 90))]
    write(
        tmp_path, {"boxes/c.json": coco({"a.jpg": objects, "b.jpg": []}), "photos/a.jpg": picture()}
    )
    options = ("--images", tmp_path / "photos", "--format", "COCO", "--without-labels", "cat, cow")
    call_command("import", tmp_path / "boxes", "--study", "pets", *options)
    assert capsys.readouterr().out.splitlines() == [
        "Read as COCO: 1 image, 3 objects, 2 ordered pairs.",
        "No object has the label “cow” that a filter names.",
        "Boxes clipped to their photo: 1 (see a.jpg)",
        "Repeated boxes merged: 1 (see a.jpg)",
        "Photos not found: 1 (see b.jpg)",
        "Skipped: 1",
        "  c.json: its photo b.jpg is missing",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone", "--study", "pets"], "gone: there is no such file"),
        ([".", "--study", "my pets"], "--study my pets"),
        ([".", "--study", "pets", "--images", "gone"], "gone: there is no such file"),
        ([".", "--study", "pets", "--min-size", "nan"], "minimum size"),
        (["JPEGImages", "--study", "pets"], "no annotations were found.*--detect"),
    ],
)
def test_bad_input_is_refused_and_makes_no_study(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(write(tmp_path, voc_set()))
    with pytest.raises(CommandError, match=f"(?s){cause}"):
        call_command("import", *arguments)
    assert not Study.objects.exists()
