"""The pages by which a participant comes in and withdraws."""

import json
import re

import pytest
from django.test import Client

from annotator.models import Role, Study
from annotator.models.secrets import digest
from annotator.services import personal_links
from annotator.services.queue import excluding
from predictor.bundled import FIXTURES
from tests.support.factories import link, make_study, make_user

pytestmark = pytest.mark.django_db


def agree(client, study, url=None):
    fields = {"consent": "yes", "wording": digest(study.consent)}
    return client.post(url or link(study), fields, follow=True)


def test_looking_at_the_link_records_nothing(client, study):
    assert "Start" in client.get(link(study)).text
    assert not study.participants.exists()


def test_the_link_resumes_in_the_same_browser_even_with_a_new_key(client, study):
    agree(client, study)
    Study.objects.update(join_key="replaced")
    assert client.get(link(study)).url == f"/annotate/{study.slug}/"
    assert Client().get(link(study)).status_code == 403
    assert study.participants.count() == 1


def test_another_id_in_the_same_browser_is_another_person(client):
    study = make_study(images=1, id_parameter="id")
    for query in ("?id=ann", "?id=bob", "?id=ann"):
        agree(client, study, link(study, query))
    assert sorted(study.participants.values_list("external_id", flat=True)) == ["ann", "bob"]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("", "id is missing"),
        ("?id=+", "id is missing"),
        ("?id={{%PROLIFIC_PID%}}", "placeholder"),
        ("?id=%SURVEY_CODE%", "placeholder"),
        ("?id=%257B%257B%2525PROLIFIC_PID%2525%257D%257D", "placeholder"),
        ("?id=a%00b", "unusable"),
    ],
)
def test_an_unusable_id_gets_a_clear_page(client, query, said):
    study = make_study(id_parameter="id")
    response = agree(client, study, link(study, query))
    assert response.status_code == 400
    assert said in response.text
    assert not study.participants.exists()


def test_consent_counts_only_for_the_text_that_was_shown(client):
    study = make_study(consent="Old terms")
    Study.objects.update(consent="New terms")
    response = agree(client, study)
    assert "New terms" in response.text and "read it again" in response.text
    assert not study.participants.exists()


@pytest.mark.parametrize(
    ("state", "said"), [("draft", "not opened yet"), ("paused", "paused"), ("closed", "closed")]
)
def test_a_study_that_is_not_open_says_so_and_keeps_its_completion_code(client, state, said):
    study = make_study(state=state, completion_code="PAYME")
    page = agree(client, study).text
    assert said in page and "PAYME" not in page
    assert not study.participants.exists()


def test_a_closed_study_gives_newcomers_the_no_work_exit_and_others_their_own(client):
    study = make_study(images=1, id_parameter="id", no_work_code="NOWORK")
    agree(Client(), study, link(study, "?id=ann"))
    study.state = "closed"
    study.save()
    assert "NOWORK" in client.get(link(study, "?id=bob")).text
    back = agree(client, study, link(study, "?id=ann"))
    assert back.context["config"]["queue"]["state"] == "done"


def test_declining_shows_the_no_consent_code(client):
    study = make_study(no_consent_code="NOPE")
    assert "NOPE" in client.post(link(study), {"consent": "no"}).text


def test_a_personal_link_is_one_person_in_any_browser_until_they_withdraw(client):
    study = make_study(images=1, entry="invitation")
    ann, bob = personal_links.make_links(study, ["Ann", " ", "Bob", "Ann "])
    assert client.get(link(study)).status_code == 403
    for browser in (Client(), client):
        assert agree(browser, study, f"/invited/{ann.key}/").context["config"]["withdraw_url"]
    assert study.participants.get().external_id == "Ann"
    assert personal_links.make_links(study, ["Bob", "Ann"]) == [bob, ann]

    excluding.withdraw(study.participants.get())
    assert client.get(f"/invited/{ann.key}/").status_code == 403
    assert sorted(each.name for each in study.personal_links.all()) == ["", "Bob"]


def test_claiming_an_id_is_not_enough_to_withdraw(client):
    study = make_study(images=1, id_parameter="id")
    for browser in (Client(), client):
        agree(browser, study, link(study, "?id=ann"))
    assert client.post(f"/annotate/{study.slug}/withdraw/").status_code == 403
    assert study.participants.get().withdrawn_at is None


@pytest.mark.parametrize("page", ["", "instructions/", "withdraw/"])
def test_a_pass_opens_only_its_own_study(client, study, page):
    other = make_study()
    agree(client, study)
    client.cookies[f"locative_pass_{other.pk}"] = client.cookies[f"locative_pass_{study.pk}"].value
    assert client.get(f"/annotate/{other.slug}/{page}").status_code == 403


def test_only_owners_preview(client, study):
    client.force_login(make_user(study, Role.REVIEWER))
    assert client.get(f"/studies/{study.slug}/preview/").status_code == 403


def test_every_translation_is_complete():
    def shape(text):
        if isinstance(text, dict):
            return {key: shape(value) for key, value in text.items()}
        return len(text) if isinstance(text, list) else sorted(re.findall(r"\{\w+\}", text))

    texts = {file.stem: json.loads(file.read_bytes()) for file in FIXTURES.glob("interface/*")}
    assert "fr" in texts
    for language, text in texts.items():
        assert text["language"] == language
        assert shape(text) == shape(texts["en"])
