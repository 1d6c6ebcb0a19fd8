from datetime import timedelta

import pytest
from django.contrib.auth.models import User

from annotator.demo import crowd, loading
from annotator.models import Study, Task
from annotator.models.accounts import SignInLink
from annotator.services.access import studies_of
from annotator.services.progress import Progress
from annotator.services.sign_in_links import admin_link


def interrupt(*_):
    raise KeyboardInterrupt


def test_an_interrupted_demo_is_finished_beside_a_real_study(db, monkeypatch):
    own = Study.objects.create(slug="demo", title="Somebody's own")
    admin_link()
    pending = SignInLink.objects.get()
    simulate_round = crowd.simulate_round
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(crowd, "simulate_round", lambda *given: interrupt(simulate_round(*given)))
        loading.load_demo(Progress())
    assert not Task.objects.exists()

    ready, simulated, owner = demo = loading.load_demo(Progress())

    assert not own.images.exists()
    assert set(studies_of(owner)) == {ready, simulated}
    assert not owner.is_staff and not owner.has_usable_password()
    assert SignInLink.objects.get().digest == pending.digest

    assert (ready.images.count(), ready.pairs.count(), ready.simulated) == (36, 72, False)
    assert ready.pairs.filter(couple__lt=10, suggestion=None).count() == 0
    assert simulated.simulated and simulated.model_versions.count() == len(crowd.ROUNDS)
    people = simulated.participants
    assert people.count() == people.filter(simulated=True).count() == 20
    answers = simulated.tasks.answers()
    assert set(answers.values_list("arm", flat=True)) == set(Task.Arm)
    times = sorted(answers.values_list("answered_at", flat=True))
    assert times[-1] - times[0] > timedelta(days=5)
    assert {True, False} <= set(simulated.tasks.values_list("correct", flat=True))
    assert simulated.tasks.filter(problem="wrong_label").count() == 1
    assert simulated.scorecards.filter(flags__gt=0).exists()
    cats = answers.filter(pair__subject__label="cat", pair__object__label="box")
    assert cats.filter(prepositions__contains="in").count() > cats.count() / 2

    before = Task.objects.count(), User.objects.count()
    assert loading.load_demo(Progress()) == demo
    assert (Task.objects.count(), User.objects.count()) == before
