"""What an export holds."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.models import Pair, Region, Task
from annotator.reports.exports.files import MEDIA_TYPES, SCHEMA_FILE
from annotator.services.adjudicating import decide
from annotator.services.importing import import_path
from annotator.services.queue.excluding import include
from tests.support import samples
from tests.support.exports import EMAIL, PLATFORM_IDS, exported, records, rows
from tests.support.factories import Annotator, make_study, make_user
from tests.support.programs import need_module

EVERYTHING = {"all": True, "include_excluded": True, "features": True}


def annotators(found):
    return [" ".join(answer["annotator"] for answer in record["answers"]) for record in found]


def test_a_record_carries_votes_consensus_best_and_numbers(study):
    first = records(study)[0]
    assert first["subject"] == {
        "label": "sofa",
        "box": [40, 140, 360, 280],
        "number": 1,
        "score": None,
    }
    assert (first["object"]["label"], first["object"]["number"]) == ("dog", 2)
    assert (first["prepositions"], first["consensus"], first["best"]) == (["on"], ["on"], "on")
    votes = [(vote["preposition"], vote["count"]) for vote in first["votes"]]
    assert votes == [("on", 2), ("near", 1), ("under", 1)]
    shown = [(answer["suggested"], answer["control"]) for answer in first["answers"]]
    assert shown == [(["on"], False), ([], True), ([], False)]


def test_an_adjudication_overrules_the_consensus_and_keeps_it(study):
    record = records(study)[3]
    assert (record["prepositions"], record["consensus"], record["best"]) == (["in"], ["on"], None)
    assert record["adjudication"] == {"reviewer": "r1", "prepositions": ["in"]}


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ({}, ["a1 a2 a3"] * 2 + ["a1 a2"] * 2 + ["a1"] * 2),
        ({"all": True}, ["a1 a2 a3"] * 2 + ["a1 a2"] * 2 + ["a1"] * 2 + [""] * 2),
        ({"completed": True}, ["a1 a2 a3"] * 2 + ["a1 a2"]),
        ({"unassisted": True}, ["a2 a3"] * 2 + ["a2"] * 2),
        ({"completed": True, "unassisted": True}, ["a2 a3"] * 2 + ["a2"]),
        ({"include_excluded": True}, ["a1 a2 a3 a4"] * 2 + ["a1 a2"] * 2 + ["a1"] * 2),
    ],
)
def test_filters_choose_pairs_and_answers(study, selection, expected):
    assert annotators(records(study, **selection)) == expected


def test_only_the_answers_that_count_vote(study):
    def voted(**selection):
        return {vote["preposition"] for vote in records(study, **selection)[0]["votes"]}

    assert voted(include_excluded=True) == {"on", "near", "under"}
    assert voted(unassisted=True) == {"on", "under"}


def test_since_gives_whole_pairs_that_changed_in_any_way(study):
    moment = timezone.now()
    assert len(records(study, since=moment - timedelta(hours=1))) == 6
    assert records(study, since=moment) == []
    decide(study.pairs.order_by("pk")[5], make_user(study), "final", prepositions=["in"])
    assert annotators(records(study, since=moment)) == ["a1"]
    moment = timezone.now()
    Annotator(study).work(limit=1)
    [changed] = records(study, since=moment)
    assert changed["answers"][-1]["annotator"] == "a6"
    assert changed in records(study)
    moment = timezone.now()
    include(study.participants.get(pseudonym="a4"))
    assert records(study, since=moment) == records(study)[:2]


def test_withdrawn_pairs_checks_and_other_studies_stay_out(study):
    Annotator(make_study(images=1)).work()
    pairs = list(study.pairs.order_by("pk"))
    decide(pairs[0], make_user(study), "withdraw")
    Task.objects.filter(pair__in=pairs[4:6]).update(kind=Task.Kind.GOLD)
    Pair.objects.filter(pk__in=[pairs[4].pk, pairs[5].pk]).update(role=Pair.Role.GOLD)
    assert annotators(records(study, all=True)) == ["a1 a2", "a1 a2", "", ""]


def test_features_are_the_papers(study):
    features = records(study, features=True)[1]["features"]  # the dog, 100 × 100, and the sofa
    expected = {"F1": 1 / 12, "F2": 44_800 / 120_000, "F3": 10_000 / 44_800, "F5": 0.2}
    assert features.pop("F6") == "N"
    assert features == pytest.approx(expected | {"F4": 100 / ((100 + 44_800**0.5) / 2)})


@pytest.mark.parametrize("rule", ["any", "majority", "weighted"])
def test_exports_fit_the_published_schema_which_names_every_key(study, rule):
    jsonschema = need_module("jsonschema")
    study.consensus = rule
    schema = json.loads(SCHEMA_FILE.read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    for shape in schema["$defs"].values():
        shape["additionalProperties"] = False
    document = json.loads(exported(study, "json", **EVERYTHING))
    jsonschema.validate(document, schema)
    assert document["pairs"] == records(study, **EVERYTHING)
    document["pairs"][0]["prepositions"] = ["NONE", "on"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document, schema)


def test_an_empty_export_is_still_a_valid_file(db):
    study = make_study()
    assert json.loads(exported(study, "json"))["pairs"] == []
    assert exported(study, "jsonl") == b""
    assert exported(study, "csv").count(b"\n") == 1


def test_csv_has_one_row_an_answer(study):
    table = rows(exported(study, "csv", all=True, features=True))
    assert [row["annotator"] for row in table[-4:]] == ["a1", "a1", "", ""]
    assert len(table) == 12 + 2
    first = table[0]
    assert set(first["prepositions"].split("|")) == {"on", "near"}
    assert (first["consensus"], first["subject_right"], first["F6"]) == ("on", "360", "S")


@pytest.mark.parametrize(
    ("label", "cell"),
    [("=SUM(A1)", "'=SUM(A1)"), ("@a", "'@a"), ("a;=1+1", "a;'=1+1"), ('<b>,"é"', '<b>,"é"')],
)
def test_a_label_stays_text_in_csv_and_a_negative_number_a_number(study, label, cell):
    Region.objects.filter(number=1).update(label=label, score=-0.5)
    row = rows(exported(study, "csv"))[0]
    assert (row["subject_label"], row["subject_score"]) == (cell, "-0.5")
    assert records(study)[0]["subject"]["label"] == label


@pytest.mark.parametrize("file_format", MEDIA_TYPES)
def test_no_export_identifies_anyone_or_lets_anyone_in(study, file_format):
    content = exported(study, file_format, **EVERYTHING).decode()
    assert "dog" in content
    assert not [secret for secret in (*PLATFORM_IDS, EMAIL, study.join_key) if secret in content]


def test_people_whom_an_imported_file_identifies_get_pseudonyms(db, tmp_path):
    names = [EMAIL, PLATFORM_IDS[0], "A2X9QK7B1M4Z8T", "ALEXANDRINA"]
    record = samples.record(
        answers=[{"annotator": name, "prepositions": ["on"]} for name in names],
        adjudication={"reviewer": EMAIL, "prepositions": ["in"]},
    )
    study, file = make_study(), samples.write(tmp_path, {"a.json": [record]}) / "a.json"
    assert import_path(study, file).report.counts["pseudonymised"] == 3
    assert import_path(study, file).new_answers == 0
    assert len(records(study)[0]["answers"]) == 4
    assert [name for name in names if name in exported(study).decode()] == ["ALEXANDRINA"]
