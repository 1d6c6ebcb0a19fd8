import pytest

from annotator.models import Task
from annotator.services.queue import places
from tests.support.factories import Annotator, bearer, make_study, make_user

pytestmark = pytest.mark.django_db


def put(client, annotator, task, **body):
    path = f"/api/tasks/{task['id']}/answer/"
    return client.put(path, body, "application/json", headers=bearer(annotator.token))


def test_a_script_joins_gets_a_task_and_answers_it(client, study):
    root = f"/api/studies/{study.slug}"
    body = {"key": study.join_key, "consent": True}
    headers = bearer(client.post(f"{root}/participants/", body, "application/json").json()["token"])
    first, second = client.post(f"{root}/next/", "", "", headers=headers).json()["tasks"][:2]
    assert {first["sentence"], second["sentence"]} == {
        "The dog is ___ the sofa",
        "The sofa is ___ the dog",
    }
    body = {"prepositions": ["In_Front_Of", "on", "ON"]}
    queue = client.put(
        f"/api/tasks/{first['id']}/answer/", body, "application/json", headers=headers
    ).json()
    assert (queue["state"], queue["tasks"][0]) == ("work", second)
    assert study.tasks.counted().get().prepositions == "on|in front of"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"prepositions": ["betwixt"]}, "betwixt"),
        ({"prepositions": []}, "at least one"),
        ({"prepositions": ["on", "NONE"]}, "alone"),
        ({"prepositions": "on"}, "list"),
        ({"prepositions": [["on"]]}, "string"),
        ({"prepositions": ["on"], "best": "under"}, "best"),
        ({"prepositions": ["on"], "seconds": -1}, "seconds"),
        ({"prepositions": ["on"], "seconds": "nan"}, "seconds"),
        ({}, "required"),
    ],
)
def test_an_invalid_answer_says_why_and_stores_nothing(client, study, body, cause):
    annotator = Annotator(study)
    reply = put(client, annotator, annotator.next()["tasks"][0], **body)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not study.tasks.answers().exists()


def test_nobody_answers_someone_elses_task(client, study):
    task = Annotator(study).next()["tasks"][0]
    reply = put(client, Annotator(study), task, prepositions=["on"])
    assert (reply.status_code, study.tasks.answers().count()) == (404, 0)


def test_a_token_is_good_for_its_own_study_only(client, study):
    other = make_study(images=1)
    reply = client.post(f"/api/studies/{other.slug}/next/", headers=bearer(Annotator(study).token))
    assert reply.status_code == 403
    assert client.post(f"/api/studies/{other.slug}/next/").status_code == 401


def test_sending_again_changes_nothing(client, study):
    annotator = Annotator(study)
    task = annotator.next()["tasks"][0]
    first = put(client, annotator, task, prepositions=["on"]).json()
    rows = list(Task.objects.order_by("pk").values())
    assert put(client, annotator, task, prepositions=["on"]).json() == first
    assert list(Task.objects.order_by("pk").values()) == rows


def test_a_correction_wins_over_a_stale_retry(study):
    annotator = Annotator(study)
    task = annotator.next()["tasks"][0]
    for word, revision in [("on", 1), ("under", 2), ("on", 1)]:
        annotator.answer(task, word, revision=revision)
    assert study.tasks.counted().get().prepositions == "under"


def test_claiming_an_id_resumes_but_can_neither_probe_nor_change_earlier_answers(client, study):
    owner = Annotator(study, "same-id")
    task = owner.next()["tasks"][0]
    queue = owner.answer(task, "on")
    claimant = Annotator(study, "same-id")
    assert claimant.next() == queue
    replies = [put(client, claimant, task, prepositions=[word]) for word in ("on", "under")]
    assert [reply.status_code for reply in replies] == [409, 409]
    assert study.tasks.counted().get().prepositions == "on"


def test_photos_are_for_the_studys_people_and_for_those_asked_about_them(client, study):
    annotator = Annotator(study)
    asked = annotator.next()["tasks"][0]["image_url"]
    unasked = study.images.latest("pk").url
    assert client.get(asked, headers=bearer(annotator.token))["Content-Type"] == "image/jpeg"
    assert client.get(unasked, headers=bearer(annotator.token)).status_code == 404
    assert client.get(asked).status_code == 404
    client.force_login(make_user(make_study()))
    assert client.get(asked).status_code == 404
    client.force_login(make_user(study))
    assert client.get(unasked).status_code == 200


def set_aside(study, role, count):
    for pair in study.pairs.filter(subject__label="dog").order_by("-pk")[:count]:
        study.pairs.filter(pk=pair.pk).update(gold_right="on", gold_wrong="under")
        places.change_pair(pair, role=role)


def test_gold_comes_at_its_rate_looks_like_work_and_respects_synonyms():
    study, seen = make_study(images=30, gold_share=0.2, pairs_per_participant=20), []
    set_aside(study, "gold", 10)
    Annotator(study).work(lambda task: seen.append(task) or ["upon"])
    gold = study.tasks.filter(kind="gold")
    assert (gold.count(), gold.filter(correct=True).count()) == (8, 4)
    assert len({tuple(task) for task in seen}) == 1
    assert study.tasks.counted().count() == 32


@pytest.mark.parametrize(("second_try", "state"), [("atop", "work"), ("beneath", "done")])
def test_practice_gives_two_tries_before_it_screens_out(second_try, state):
    study = make_study(images=3, practice_pass_share=1, screened_out_code="SORRY")
    set_aside(study, "practice", 1)
    annotator = Annotator(study)
    for task in annotator.next()["tasks"]:
        assert task["practice"]
        if task["subject"]["label"] == "dog":
            for _ in ("sent", "sent again"):
                feedback = annotator.answer(task, "under")["feedback"]
                assert (feedback["correct"], feedback["tries_left"]) == (False, 1)
        queue = annotator.answer(task, second_try)
    assert queue["state"] == state
    assert queue.get("completion_code") == ("SORRY" if state == "done" else None)
    assert not study.tasks.answers().exists()
