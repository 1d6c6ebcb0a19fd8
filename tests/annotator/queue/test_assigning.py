import random
from collections import Counter
from datetime import timedelta

import pytest
from django.db.models import Count, F, Q
from django.utils import timezone

from annotator.errors import Conflict
from annotator.models import Pair, Participant, Task
from annotator.models.predictions import Suggestion
from annotator.services.queue import excluding, places, releasing, serving
from annotator.services.studies import change_study
from tests.support.factories import Annotator, add_images, make_study

pytestmark = pytest.mark.django_db


def expire(annotator):
    past = timezone.now() - timedelta(seconds=1)
    Participant.objects.filter(pk=annotator.participant.pk).update(reserved_until=past)


def answers_per_pair(study):
    counts = Counter(study.tasks.counted().filter(late=False).values_list("pair_id", flat=True))
    return {counts[pk] for pk in study.pairs.values_list("pk", flat=True)}


def test_both_orders_come_one_after_the_other_in_random_sequence():
    study, seen = make_study(images=40), []
    Annotator(study).work(lambda task: seen.append(task) or ["on"])
    for first, second in zip(seen[::2], seen[1::2], strict=True):
        assert (first["subject"], first["object"]) == (second["object"], second["subject"])
    assert {task["subject"]["label"] for task in seen[::2]} == {"dog", "sofa"}


def test_each_pair_gets_exactly_its_answers_and_latecomers_get_no_work(study):
    outcomes = [Annotator(study).work()["outcome"] for _ in range(4)]
    assert outcomes == ["completed"] * 3 + ["no_work"]
    assert answers_per_pair(study) == {3}


def test_wait_while_others_hold_the_rest_then_work_once_they_abandon_it():
    study = make_study(images=1, answers_per_pair=1)
    absent, patient = Annotator(study), Annotator(study)
    absent.next()
    assert patient.next()["state"] == "wait"
    expire(absent)
    assert patient.work()["state"] == "done"
    assert answers_per_pair(study) == {1}


def test_a_half_answered_pair_returns_only_its_missing_order():
    study = make_study(images=1, answers_per_pair=1)
    absent, other = Annotator(study), Annotator(study)
    absent.work(limit=1)
    expire(absent)
    assert len(other.next()["tasks"]) == 1
    other.work()
    assert answers_per_pair(study) == {1}


@pytest.mark.parametrize("refilled", [True, False])
def test_an_answer_after_expiry_is_kept_and_late_only_if_its_place_was_refilled(refilled):
    study = make_study(images=1, answers_per_pair=1)
    slow = Annotator(study)
    task = slow.next()["tasks"][0]
    expire(slow)
    releasing.release_expired()
    if refilled:
        Annotator(study).work()
    slow.answer(task, "under")
    stored = Task.objects.get(pk=task["id"])
    assert (stored.prepositions, stored.late, stored.pair.taken) == ("under", refilled, 1)


def test_a_lone_annotator_gets_their_expired_work_back(study):
    lone = Annotator(study)
    lone.work(limit=3)
    expire(lone)
    releasing.release_expired()
    assert lone.work()["progress"] == {"done": 8, "total": 8}


def test_the_limit_counts_unordered_pairs_and_not_skips():
    study = make_study(images=6, pairs_per_participant=2, completion_url="https://x.test/?i={id}")
    annotator = Annotator(study, "a&b")
    annotator.skip(annotator.next()["tasks"][0])
    queue = annotator.work()
    assert queue["progress"] == {"done": 4, "total": 4}
    assert queue["completion_url"] == "https://x.test/?i=a%26b"


def test_a_skipped_pair_goes_to_others_and_never_comes_back():
    study = make_study(images=1, answers_per_pair=1)
    skipper = Annotator(study)
    assert skipper.skip(skipper.next()["tasks"][0], problem="wrong_box")["state"] == "done"
    Annotator(study).work()
    assert answers_per_pair(study) == {1}
    assert study.tasks.filter(problem="wrong_box").count() == 1


def test_new_photos_reach_someone_who_was_done(study):
    annotator = Annotator(study)
    annotator.work()
    add_images(study, 1)
    assert annotator.work()["progress"]["done"] == 10


def test_raising_and_lowering_answers_per_pair_takes_effect_at_once():
    study = make_study(images=3, answers_per_pair=1)
    first, second, third = (Annotator(study) for _ in range(3))
    first.work()
    assert second.next()["state"] == "done"
    change_study(study, {"answers_per_pair": 3})
    second.work()
    assert third.next()["state"] == "work"
    change_study(study, {"answers_per_pair": 2})
    assert third.next()["state"] == "done"
    assert answers_per_pair(study) == {2}


def test_exclusion_reopens_places_and_can_be_undone():
    study = make_study(images=2, answers_per_pair=1, completion_code="THANKS")
    careless, other = Annotator(study), Annotator(study)
    careless.work()
    excluding.exclude(careless.participant, reason="Clicks at random")
    assert careless.next()["completion_code"] == "THANKS"
    assert not study.tasks.counted().exists()
    excluding.include(careless.participant)
    assert other.next()["state"] == "done"
    excluding.exclude(careless.participant, reason="After all")
    other.work()
    excluding.include(careless.participant)
    assert answers_per_pair(study) == {1}
    assert study.tasks.counted().filter(late=True).count() == 4


def test_withdrawal_erases_the_id_and_is_final(study):
    annotator = Annotator(study, "platform-id")
    annotator.work()
    excluding.withdraw(annotator.participant)
    assert annotator.participant.external_id == ""
    assert not study.tasks.answers().exists()
    with pytest.raises(Conflict):
        excluding.include(annotator.participant)


def test_a_paused_study_waits_but_keeps_answers_and_a_closed_one_is_done(study):
    annotator = Annotator(study)
    task = annotator.next()["tasks"][0]
    change_study(study, {"state": "paused"})
    assert annotator.answer(task) | {"progress": 0} == {
        "state": "wait",
        "tasks": [],
        "paused": True,
        "can_finish": True,
        "progress": 0,
    }
    change_study(study, {"state": "closed"})
    assert annotator.next()["outcome"] == "completed"
    assert study.tasks.counted().count() == 1


def test_finishing_early_is_only_for_those_who_wait_or_have_no_set_amount():
    study = make_study(images=4, pairs_per_participant=3)
    annotator = Annotator(study)
    annotator.work(limit=1)
    with pytest.raises(Conflict):
        serving.finish(annotator.caller.participant_id)
    change_study(study, {"pairs_per_participant": None})
    assert serving.finish(annotator.caller.participant_id)["outcome"] == "completed"
    assert not study.tasks.filter(state="open").exists()


def test_suggestions_are_stored_with_the_task_and_a_control_share_sees_none():
    study, seen = make_study(images=200, suggestions="on", control_share=0.3), []
    Suggestion.objects.bulk_create(
        Suggestion(pair=pair, ranked='[["on",0.8]]') for pair in study.pairs.all()
    )
    random.seed(1)
    Annotator(study).work(lambda task: seen.append(task) or ["on"])
    unaided = {task["id"] for task in seen if not task["suggestions"]}
    assert unaided == set(study.tasks.filter(arm="control").values_list("pk", flat=True))
    assert 0.2 < len(unaided) / len(seen) < 0.4
    assert all(
        a["suggestions"] == b["suggestions"] for a, b in zip(seen[::2], seen[1::2], strict=True)
    )


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_the_counts_stay_true_and_the_study_finishes(seed):
    chance = random.Random(seed)
    study = make_study(images=8, answers_per_pair=2)
    crowd = [Annotator(study) for _ in range(4)]
    shown = {annotator: [] for annotator in crowd}
    for _ in range(120):
        who, roll = chance.choice(crowd), chance.random()
        if roll < 0.3 or not shown[who]:
            shown[who] += who.next()["tasks"]
        elif roll < 0.7:
            who.answer(shown[who].pop(chance.randrange(len(shown[who]))))
        elif roll < 0.75:
            who.skip(chance.choice(shown[who]))
        elif roll < 0.85:
            expire(who)
            releasing.release_expired()
        elif roll < 0.88:
            excluding.exclude(who.participant, reason="")
        elif roll < 0.96:
            excluding.include(who.participant)
        elif roll < 0.98:
            change_study(study, {"answers_per_pair": chance.randint(1, 3)})
        else:
            places.change_pair(chance.choice(list(study.pairs.order_by("pk"))), more=1)
    for annotator in crowd:
        expire(annotator)
    releasing.release_expired()
    for _ in range(8):
        assert Annotator(study).work()["state"] == "done"
    holding = Q(tasks__state="answered", tasks__late=False, tasks__participant__excluded=False)
    pairs = Pair.objects.annotate(held=Count("tasks", filter=holding))
    assert not pairs.exclude(held=F("taken")).exists()
    assert not pairs.filter(taken__lt=F("wanted")).exists()
    for participant in study.participants.all():
        own = participant.tasks.filter(state__in=("open", "answered"))
        assert participant.pairs_held == own.values("pair__couple").distinct().count()
        assert participant.answered == own.filter(state="answered").count()
