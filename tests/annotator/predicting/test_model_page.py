import pytest

from annotator.models import Job, Role, Task
from annotator.models.predictions import ModelState
from annotator.services import jobs
from tests.support.factories import make_study, make_user
from tests.support.trained import add_answers, add_scenes, settle, trained_study

pytestmark = pytest.mark.django_db


def page(client, study, role=Role.OWNER, query=""):
    client.force_login(make_user(study, role))
    return client.get(f"/studies/{study.slug}/model/{query}")


def press(client, study, **fields):
    return client.post(f"/studies/{study.slug}/model/change/", fields, follow=True)


def test_a_new_study_says_what_will_happen_and_why_a_run_failed(client):
    study = make_study()
    assert "No model yet" in page(client, study).text
    assert "Waiting to start" in press(client, study, retrain="").text
    assert client.get(f"/studies/{study.slug}/model/run/").json()["id"] == study.jobs.get().pk
    jobs.run_job(study.jobs.get().pk)
    assert "no answers to learn from" in page(client, study).text


def test_a_reader_sees_the_figures_but_no_buttons(client):
    study = trained_study()
    text = page(client, study, Role.READER).text
    for part in ("Version 1", "Learning curve", "What the model confuses", "leave-one-image-out"):
        assert part in text
    assert "Retrain" not in text
    assert press(client, study, retrain="").status_code == 403
    assert "Commonest word" in page(client, study, query="?download=curve.csv").text
    assert "Mean Syn" in page(client, study, query="?table=naive-bayes").text


def test_a_model_from_two_answers_still_has_a_page(client):
    study = make_study()
    add_answers(study, add_scenes(study, 1))
    jobs.run_job(jobs.enqueue(study, Job.Kind.TRAIN).pk)
    assert "No held-out unassisted answers" in page(client, study).text


def test_copying_is_reported_and_only_reviewers_see_who(client):
    study = trained_study()
    pairs = add_scenes(study, 40)
    copier = add_answers(study, pairs[:50], lambda pair: ["on"], Task.Arm.ASSISTED)
    add_answers(study, pairs[50:], arm=Task.Arm.CONTROL).tasks.update(participant=copier)
    settle(study)
    text = page(client, study, Role.READER).text
    assert "People follow it" in text
    assert "Who follows" not in text
    assert f"<bdi>{copier.pseudonym}</bdi>" in page(client, study, Role.REVIEWER).text


def test_an_owners_buttons(client):
    study, foreign = trained_study(), trained_study(title="Not yours")
    assert "Not yours" not in page(client, study).text
    assert "You have no study" in press(client, study, lender=foreign.slug).text
    assert "no model version 7" in press(client, study, version="7").text
    assert "Choose from" in press(client, study, kind="forest").text
    assert "chosen by hand" in press(client, study, version="1").text
    press(client, study, resume="")
    assert not ModelState.of(study).frozen
    assert client.get(f"/studies/{study.slug}/model/change/").status_code == 405
