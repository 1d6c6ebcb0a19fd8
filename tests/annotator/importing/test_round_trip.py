"""An export imported into a new study exports the same again."""

import io
import json

import pytest

from annotator.models import Study
from annotator.reports.exports.files import write_export
from annotator.reports.exports.selection import Selection
from annotator.services.adjudicating import decide
from annotator.services.importing import import_path
from annotator.services.queue.excluding import exclude
from annotator.services.simulating import simulate_crowd
from tests.support.factories import make_study, make_user
from tests.support.samples import DOG, coco, picture, write

pytestmark = pytest.mark.django_db
OBJECTS = [("=SUM(A1)", (20.25, 40, 180, 90)), ("<b>'vélo", DOG[1]), DOG, ("cup", (1, 1, 5, 5))]


def exported(study, file_format):
    file = io.BytesIO()
    write_export(study, file_format, Selection(all=True, include_excluded=True), file)
    if file_format != "json":
        return file.getvalue(), file.getvalue()
    document = json.loads(file.getvalue())
    return file.getvalue(), document | {"study": document["study"] | {"slug": "", "title": ""}}


@pytest.mark.parametrize("rule", ["any", "weighted"])
@pytest.mark.parametrize("file_format", ["json", "jsonl", "csv"])
def test_the_copy_exports_the_same(tmp_path, file_format, rule):
    names = ["-1.jpg", "train/é.jpg", "val/é.jpg"]
    document = coco(dict.fromkeys(names, OBJECTS))
    document["annotations"][0]["score"] = 0.75
    write(tmp_path / "set", {"c.json": document, **dict.fromkeys(names, picture())})
    study = make_study(consensus=rule, max_pairs_per_image=4, ask_best=True)
    import_path(study, tmp_path / "set")
    simulate_crowd(study, people=5, until_share=0.7)
    exclude(study.participants.first(), reason="Careless")
    decide(study.tasks.counted().first().pair, make_user(study), "final", prepositions=["on", "in"])
    content, expected = exported(study, file_format)

    copy, name = Study(slug="copy", title="copy"), f"export.{file_format}"
    outcome = import_path(copy, write(tmp_path, {name: content}) / name, images=tmp_path / "set")
    assert (outcome.pairs, outcome.report.skipped, outcome.report.changes()) == (24, [], [])
    assert outcome.answers == study.tasks.answers().count() > 20
    assert exported(copy, file_format)[1] == expected
    again = import_path(study, write(tmp_path / "alone", {name: content}) / name)
    assert (again.new_answers, again.report.changes()) == (0, [])
