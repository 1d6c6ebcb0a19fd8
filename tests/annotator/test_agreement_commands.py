import json

import pytest
from django.core.management import CommandError

from annotator.models import Pair, Task
from annotator.reports.answer_table import study_report
from annotator.services.queue import excluding, places
from tests.support.commands import as_json, printed
from tests.support.factories import Annotator

TABLE = "item,annotator,labels\n=x,a,beside\n=x,b,by|on\n=x,c,by\ny,a,on\ny,b,on\n"


@pytest.fixture(autouse=True)
def tables_exist_already(monkeypatch):
    monkeypatch.setattr("annotator.management.base.prepare_database", lambda: None)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "answers.csv").write_text(TABLE)
    return tmp_path / "answers.csv"


@pytest.fixture
def people(study):
    """Two who agree but for their synonyms, and one who always says "near"."""
    people = [Annotator(study) for _ in range(3)]
    wordings = [("on", "under"), ("atop", "under"), ("near", "near")]
    for person, words in zip(people, wordings, strict=True):
        person.work(lambda task, words=words: [words[task["subject"]["label"] == "sofa"]])
    return people


def test_agreement_of_a_file_needs_no_database(file):
    report = as_json("agreement", file)
    assert report["alpha"]["exact"] == pytest.approx(1 / 3)
    text = printed("agreement", file, "--all")
    for part in ("Answers: 5", "0.333", "Synonyms merged", "a / b", "Flagged annotators: 0 of 3"):
        assert part in text


def test_undefined_agreement_is_null_with_a_reason(study):
    assert as_json("agreement", "--study", study.slug)["alpha"]["masi"] is None
    assert "There are no answers" in printed("agreement", "--study", study.slug)
    assert as_json("consensus", "--study", study.slug, "--rule", "weighted") == {}


def test_consensus_of_a_file(file):
    assert as_json("consensus", file) == {"=x": ["by"], "y": ["on"]}
    assert printed("consensus", file, "--rule", "any") == "item,labels\n'=x,by|beside|on\ny,on\n"
    assert as_json("consensus", file, "--probabilities")["=x"]["probabilities"]["by"] > 0.9
    assert printed("consensus", file, "--probabilities").startswith(
        "item,label,probability,chosen\n"
    )


def test_a_vocabulary_file_gives_the_synonyms(file, tmp_path):
    words = {"groups": [{"name": "All", "prepositions": ["on", "by", "beside"]}]}
    (tmp_path / "own.json").write_text(json.dumps(words))
    found = as_json("consensus", file, "--rule=any", "--vocabulary", tmp_path / "own.json")
    assert found["=x"] == ["by", "on", "beside"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--vocabulary", "klingon"], "no vocabulary “klingon”"),
        (["--vocabulary", "absent.json"], "absent.json: there is no such file"),
        (["--rule", "any", "--probabilities"], "Only --rule weighted"),
    ],
)
def test_bad_options_give_a_message(file, arguments, message):
    with pytest.raises(CommandError, match=message):
        printed("consensus", file, *arguments)


def test_excluding_someone_changes_the_figures_and_is_reversible(study, people):
    before = study_report(study)
    excluding.exclude(people[2].participant, reason="always the same")
    without = study_report(study)
    assert before["synonyms_merged"]["alpha"]["masi"] < 0.5
    assert without["synonyms_merged"]["alpha"]["masi"] == 1
    assert [person["excluded"] for person in without["annotators"]] == [False, False, True]
    assert "(excluded)" in printed("agreement", "--study", study.slug, "--all")
    excluding.include(people[2].participant)
    assert study_report(study) == before


def test_only_unassisted_work_on_live_pairs_makes_the_headline(study, people):
    first, second, third = (person.participant for person in people)
    third.tasks.update(kind=Task.Kind.GOLD, correct=False)
    places.change_pair(study.pairs.first(), role=Pair.Role.WITHDRAWN)
    report = study_report(study)
    assert report["counts"]["answers"] == report["compared_answers"] == 14
    assert report["annotators"][0]["orders_fit"] == 3

    first.tasks.update(arm=Task.Arm.CONTROL)
    second.tasks.update(arm=Task.Arm.ASSISTED)
    second.tasks.filter(pair=study.pairs.last()).update(kind=Task.Kind.GOLD, correct=True)
    report = study_report(study)
    assert (report["counts"]["assisted"], report["alpha"]["masi"]) == (6, None)
    assert [(p["gold_right"], p["gold_answered"]) for p in report["annotators"]] == [(0, 0), (1, 1)]


def test_consensus_of_a_study_follows_its_setting(study, people):
    name = f"{study.images.first().name}: dog 2 / sofa 1"
    assert as_json("consensus", "--study", study.slug)[name] == ["on", "atop"]
    study.consensus = "any"
    study.save()
    assert as_json("consensus", "--study", study.slug)[name] == ["on", "atop", "near"]
