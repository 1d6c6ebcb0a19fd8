"""Making the two sample studies, in steps that a later run takes up where this one stopped."""

import tempfile
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.auth.models import User

from annotator.database import writing
from annotator.demo import crowd
from annotator.demo.albums import Album, first_album, simulated_album, write_album
from annotator.models import Role, Study
from annotator.services import accounts
from annotator.services.access import grant
from annotator.services.importing import import_path
from annotator.services.model_choice import borrow
from annotator.services.progress import Progress
from annotator.services.reviewing import review_study
from annotator.services.studies import change_study, find_or_new_study, tick_step
from annotator.services.suggesting import store_suggestions
from annotator.services.training import train_study

_READY = {
    "title": "Demo: where are things?",
    "suggestions": "on",
    "control_share": 0,  # so that whoever tries it sees suggestions at once
    "answers_per_pair": 10,
}
_SIMULATED = {
    "title": "Demo: a simulated crowd",
    "suggestions": "on",
    "control_share": 0.35,
    "answers_per_pair": 4,
    "gold_share": 0.15,
}


class Demo(NamedTuple):
    ready: Study  # to annotate
    simulated: Study
    owner: User


def load_demo(progress: Progress) -> Demo:
    ready, simulated, owner = demo = _find_or_create()
    _once(simulated, "pictures", partial(_import, simulated, simulated_album(), progress))
    _once(ready, "pictures", partial(_import, ready, first_album(), progress))
    _once(simulated, "gold", partial(crowd.mark_gold, simulated, owner), atomic=True)
    for number in range(len(crowd.ROUNDS)):
        answer = partial(crowd.simulate_round, simulated, number, progress)
        _once(simulated, f"round {number}", answer, atomic=True)
        _once(simulated, f"model {number}", partial(_train, simulated, progress))
    _once(simulated, "report", partial(crowd.report_wrong_label, simulated), atomic=True)
    _once(simulated, "review", partial(review_study, simulated, progress))
    _once(ready, "model", partial(borrow, ready, simulated), atomic=True)
    _once(ready, "suggestions", partial(store_suggestions, ready, progress))
    return demo


def _once(study: Study, step: str, work: Callable[[], object], *, atomic: bool = False) -> None:
    """Work that would do harm if it ran twice commits together with the note that it is done."""
    with writing() if atomic else nullcontext():
        study.refresh_from_db(fields=["steps_done"])
        if f"demo {step}" not in study.steps_done:
            work()
            tick_step(study, f"demo {step}")


def _find_or_create() -> Demo:
    with writing():
        ready, simulated = _study("demo", _READY), _study("demo-simulated", _SIMULATED)
        owner = _owner(ready, simulated)
        for study in (ready, simulated):
            grant(study, owner, Role.OWNER)
    return Demo(ready, simulated, owner)


def _study(slug: str, settings: dict[str, Any]) -> Study:
    """Somebody's own study of this slug is left alone: the demo takes the next free one."""
    studies = (find_or_new_study(f"{slug}-{n}" if n > 1 else slug) for n in count(1))
    study = next(study for study in studies if study.pk is None or "demo" in study.steps_done)
    if study.pk is None:
        tick_step(change_study(study, settings), "demo")
    return study


def _owner(*studies: Study) -> User:
    """The first administrator of a new installation. Elsewhere, an owner of these studies only."""
    owners = User.objects.filter(memberships__study__in=studies, memberships__role=Role.OWNER)
    if owner := owners.order_by("memberships__pk").first():
        return owner
    if not accounts.has_administrator():
        return accounts.administrator()
    return accounts.new_user(accounts.free_name("demo"))


def _import(study: Study, album: Album, progress: Progress) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_album(album, Path(folder), progress)
        import_path(study, folder, progress=progress)


def _train(study: Study, progress: Progress) -> None:
    train_study(study, progress)
    store_suggestions(study, progress)
