"""The one validation of a study's settings, and their effect on the queue."""

import random

import pytest

from annotator.models import Study
from annotator.services.queue import places
from annotator.services.studies import SettingsError, change_study
from annotator.services.studies.drafting import SETTINGS, draft_of
from annotator.services.studies.platforms import entry_url
from annotator.services.studies.values import as_text
from tests.support.factories import Annotator, make_study

PROLIFIC = "https://app.prolific.com/submissions/complete?cc="


@pytest.mark.parametrize(
    ("name", "typed", "stored"),
    [
        ("answers_per_pair", " 5 ", 5),
        ("objects_per_image", "any", None),
        ("pairs_per_participant", "No limit", None),
        ("control_share", "25%", 0.25),
        ("control_share", "0,5", 0.5),
        ("suggestions", "ON", "on"),
        ("ask_best", "yes", True),
        ("language", "PT_BR", "pt-BR"),
        ("sentence", "{subject} is ____ {object}", "{subject} is {preposition} {object}"),
        ("completion_url", "none", ""),
        ("completion_url", "https://a.example/?p=%7Bid%7D", "https://a.example/?p={id}"),
        ("consent", "One\r\n\r\nTwo\r\n", "One\n\nTwo"),
        (
            "label_names",
            "\ufeffdog = hound\r\nsofa =\r\ncat\tpuss",
            {"dog": "hound", "cat": "puss"},
        ),
    ],
)
def test_values_are_read_as_people_type_them(name, typed, stored):
    assert getattr(draft_of(Study(), {name: typed}), name) == stored


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("answers_per_pair", "0", "greater than or equal to 1"),
        ("answers_per_pair", "2.5", "whole number"),
        ("answers_per_pair", "9" * 30, "whole number"),
        ("control_share", "20", "from 0 to 100%"),
        ("control_share", "nan", "Give a number"),
        ("suggestions", "maybe", "off, on"),
        ("completion_url", "javascript:alert(1)", "https://"),
        ("completion_url", "https://{id}.example.org/", "after the host"),
        ("completion_code", f"{PROLIFIC}A", "web address"),
        ("id_parameter", "a=b", "parameter's name"),
        ("sentence", "{subject} is {object}", "exactly once"),
        ("prepositions", "on, on", "twice"),
        ("synonyms", "on, onto", "“onto” is not one of"),
        ("converses", "on", "Line 1"),
        ("title", "a\0b", "not text"),
        ("answers_per_par", "1", "Did you mean answers_per_pair"),
        ("join_key", "chosen", "no such setting"),
    ],
)
def test_a_bad_value_is_named(name, typed, reason):
    with pytest.raises(SettingsError) as refusal:
        draft_of(Study(), {name: typed})
    assert reason in refusal.value.faults[name]


def test_any_text_is_taken_or_refused_and_what_is_taken_reads_back_the_same():
    chance = random.Random(0)
    pieces = [*'\n\t,:=|%{}[]"0-é上،\u200f ', "on", "under", "none", "1e9", "{id}", "http://a"]
    taken = 0
    for _ in range(3000):
        name = chance.choice(SETTINGS)
        text = "".join(chance.choices(pieces, k=chance.randint(0, 7)))
        try:
            draft = draft_of(Study(), {name: text})
        except SettingsError:
            continue
        taken += 1
        shown = as_text(draft, name)
        assert as_text(draft_of(draft, {name: shown}), name) == shown, (name, text)
    assert taken > 500


def test_one_bad_value_saves_none(study):
    with pytest.raises(SettingsError):
        change_study(study, {"title": "New", "answers_per_pair": "many"})
    assert Study.objects.get().title != "New"


def test_raising_answers_per_pair_gives_work_at_once(db):
    study = make_study(images=2, answers_per_pair=1)
    Annotator(study).work()
    second = Annotator(study)
    assert second.next()["state"] == "done"
    change_study(study, {"answers_per_pair": 2})
    second.work()
    assert study.tasks.counted().count() == 8
    assert Annotator(study).next()["state"] == "done"


def test_lowering_it_takes_reserved_work_back_and_keeps_the_answers(study):
    Annotator(study).work()
    Annotator(study).work()
    third = Annotator(study)
    assert third.next()["tasks"]
    change_study(study, {"answers_per_pair": 1})
    assert third.next()["tasks"] == []
    assert study.tasks.counted().count() == 16


def test_any_save_mends_a_change_that_was_cut_short(study):
    Study.objects.update(answers_per_pair=5)
    change_study(study, {"title": "Other"})
    assert set(study.pairs.values_list("wanted", flat=True)) == {5}


def test_a_draft_without_pairs_does_not_open(db):
    with pytest.raises(SettingsError, match="Add photos first"):
        change_study(make_study(state="draft"), {"state": "open"})


def test_a_removed_word_leaves_gold_keys_synonyms_and_converses(study):
    pair = study.pairs.first()
    places.change_pair(pair, role="gold")
    study.pairs.filter(pk=pair.pk).update(gold_right="atop", gold_wrong="under")
    told = []
    change_study(study, {"prepositions": "on, upon, under"}, told.append)
    assert study.vocabulary.synonyms == (("on", "upon"),)
    assert study.vocabulary.converses == (("on", "under"),)
    assert not study.pairs.filter(role="gold").exists()
    assert "ordinary work again" in told[0]


@pytest.mark.parametrize(
    ("platform", "parameter", "query"),
    [
        (
            "prolific",
            "PROLIFIC_PID",
            "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
        ),
        ("sona", "id", "?id=%SURVEY_CODE%"),
        ("connect", "participantId", ""),
    ],
)
def test_a_platform_gives_the_link_to_paste(platform, parameter, query):
    draft = draft_of(Study(slug="s"), {"platform": platform})
    assert (draft.id_parameter, entry_url(draft)) == (parameter, draft.join_url + query)
    assert draft_of(draft, {"platform": ""}).id_parameter == ""


def test_prolific_codes_and_addresses_follow_each_other():
    changes = {"platform": "prolific", "completion_code": "A1", "no_consent_url": f"{PROLIFIC}B2"}
    draft = draft_of(Study(), changes)
    assert (draft.completion_url, draft.no_consent_code) == (f"{PROLIFIC}A1", "B2")
    assert draft_of(draft, {"completion_code": "C3"}).completion_url == f"{PROLIFIC}C3"
    assert draft_of(draft, {"completion_code": ""}).completion_url == ""


def test_prolifics_exits_do_not_follow_to_another_platform():
    draft = draft_of(Study(), {"platform": "prolific", "completion_code": "A", "no_work_code": "B"})
    moved = draft_of(draft, {"platform": "connect", "completion_code": "C"})
    assert (moved.completion_code, moved.completion_url, moved.no_work_url) == ("C", "", "")


def test_the_blank_in_sonas_address_becomes_the_id():
    address = "https://lab.example.org/webstudy_credit.aspx?experiment_id=1&survey_code="
    draft = draft_of(Study(), {"completion_url": f"{address}XXXX"})
    assert draft.completion_url == f"{address}{{id}}"
