"""Our own exports, back into a study."""

import random
from contextlib import suppress

import pytest

from annotator.models import Pair, Study, Task
from annotator.services.importing import import_path
from predictor.errors import InputError
from predictor.vocabulary import preset
from tests.support.factories import Annotator, make_study
from tests.support.fuzzing import RUNS, with_odd_value
from tests.support.samples import DOG, SOFA, json_lines, picture, record, voc, write

pytestmark = pytest.mark.django_db


def answer(name, *words, **fields):
    return {"annotator": name, "prepositions": list(words), "seconds": 2.5, **fields}


ANSWERS = [
    answer("a1", "on", "near", suggested=["on"], best="on", simulated=True),
    answer("a2", "NONE", control=True),
    answer("a3", "in", late=True),
    answer("a4", "in", excluded=True),
]


def load(tmp_path, records, study=None, photo=True):
    files = {"p.jsonl": json_lines(records)} | ({"a.jpg": picture()} if photo else {})
    study = study or Study(slug="copy", title="copy")
    return study, import_path(study, write(tmp_path, files))


def given(study):
    return sorted(study.tasks.answers().values_list("participant__pseudonym", "prepositions"))


def test_answers_keep_their_flags_and_take_their_places(tmp_path):
    listed = record(
        answers=ANSWERS, rule="any", adjudication={"reviewer": "r1", "prepositions": ["in"]}
    )
    listed["subject"] |= {"number": 7, "score": 0.5}
    listed["object"] |= {"number": 3}
    study, _ = load(tmp_path, [listed])
    _, again = load(tmp_path, [listed], study)
    pair = Pair.objects.get()  # exactly the order that was listed
    assert (pair.subject.number, pair.subject.score, pair.object.number) == (7, 0.5, 3)
    assert (pair.taken, pair.final, pair.decisions.get().reviewer) == (2, "in", "r1")
    assert (Study.objects.get().consensus, again.answers, again.new_answers) == ("any", 4, 0)
    flags = ("arm", "best", "late", "participant__excluded", "participant__simulated")
    assert list(Task.objects.order_by("participant__pseudonym").values_list(*flags)) == [
        ("assisted", "on", False, False, True),
        ("control", "", False, False, False),
        ("plain", "", True, False, False),
        ("plain", "", False, True, False),
    ]
    newcomer = Annotator(study)
    assert newcomer.work()["state"] == "done"
    assert (newcomer.participant.pseudonym, Annotator(study).next()["state"]) == ("a5", "done")


def test_without_photos_answers_are_kept_but_nobody_is_asked_until_they_come(tmp_path):
    study, outcome = load(tmp_path / "export", [record(answers=ANSWERS[:1])], photo=False)
    assert (outcome.report.counts["without_photo"], len(given(study))) == (1, 1)
    assert Annotator(study).next()["tasks"] == []
    import_path(study, write(tmp_path / "photos", {"a.xml": voc(), "a.jpg": picture()}))
    assert (study.images.count(), len(Annotator(study).next()["tasks"])) == (1, 2)


def test_a_data_sets_prepositions_settle_its_pairs_and_join_the_vocabulary(tmp_path):
    study, _ = load(tmp_path, [record(prepositions=["to_the_left_of", "on"])])
    assert (Pair.objects.get().final, given(study)) == ("to the left of|on", [])
    assert Study.objects.get().vocabulary.prepositions[-1] == "to the left of"


def test_french_answers_make_a_french_study(tmp_path):
    load(tmp_path, [record(answers=[answer("a1", "sur")])])
    assert (Study.objects.get().language, Study.objects.get().vocabulary) == (
        "fr",
        preset("french"),
    )


def test_a_running_study_keeps_its_vocabulary_and_lists_what_it_cannot_take(tmp_path):
    study = make_study(images=1)
    _, outcome = load(tmp_path, [record(answers=[answer("x", "sur"), answer("y", "on")])], study)
    assert (given(study), Study.objects.get().vocabulary) == ([("y", "on")], preset())
    assert "an answer by x: “sur” is not a preposition" in outcome.report.skipped[0].reason


def test_another_studys_a1_is_another_person(tmp_path):
    study = make_study(images=1)
    Annotator(study).work(limit=1)
    for _ in range(2):
        load(tmp_path, [record(answers=[answer("a1", "in")])], study)
    assert given(study) == [("a1", "on"), ("a1~2", "in")]


def test_a_studys_own_export_adds_nothing_to_it(tmp_path):
    study = make_study()
    import_path(study, write(tmp_path / "voc", {"a.xml": voc(), "a.jpg": picture()}))
    Annotator(study).work()
    records = []
    for task in study.tasks.all():
        subject, object_ = (DOG, SOFA) if task.pair.subject.label == "dog" else (SOFA, DOG)
        records.append(record(subject, object_, answers=[answer("a1", "on", seconds=task.seconds)]))
    _, outcome = load(tmp_path / "export", records, study)
    assert (outcome.answers, outcome.new_answers, outcome.new_pairs) == (2, 0, 0)


def test_the_splits_of_one_export_share_their_annotators(tmp_path):
    study, _ = load(tmp_path, [record(answers=[answer("a1", "on")])])
    load(tmp_path, [record(SOFA, DOG, answers=[answer("a1", "under")])], study)
    assert given(study) == [("a1", "on"), ("a1", "under")]


def test_a_damaged_export_is_stored_or_refused_but_never_crashes(tmp_path):
    design = {"slug": "s", "answers_per_pair": 2, "consensus": "any", "language": "en"}
    design |= {"sentence": "{subject} {preposition} {object}", "label_names": {"dog": "pup"}}
    design |= {
        "ask_best": True,
        "vocabulary": {"groups": [{"name": "All", "prepositions": ["on", "near"]}]},
    }
    listed = record(answers=ANSWERS[:2], adjudication={"reviewer": "r", "prepositions": ["on"]})
    write(tmp_path, {"a.jpg": picture(), "p.json": {"study": design, "pairs": [listed]}})
    import_path(Study(slug="whole", title="s"), tmp_path)
    assert Study.objects.get().phrasing.name("dog") == "pup"
    for run in range(RUNS):
        document = with_odd_value({"study": design, "pairs": [listed]}, random.Random(run))
        with suppress(InputError):
            import_path(Study(slug=f"s{run}", title="s"), write(tmp_path, {"p.json": document}))
    assert Study.objects.count() > RUNS / 10
    for study in Study.objects.all():
        assert Annotator(study).next()["state"] in ("work", "done")
