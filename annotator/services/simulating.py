"""A simulated crowd that works through a study's real queue, for the demo and for trials."""

import random
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import accumulate
from typing import Any

from django.db import connection
from django.db.models import F, Sum
from django.utils import timezone

from annotator.database import writing
from annotator.models import Participant, Study, Task
from annotator.services import joining
from annotator.services.progress import Progress
from annotator.services.queue import answering, places, serving
from annotator.services.queue.releasing import release
from annotator.services.queue.standing import locked
from predictor.batches import batched
from predictor.scene import Box, Pair, Region
from predictor.simulated_sight import aptness
from predictor.simulation import Sight, SimulatedAnnotator, crowd

SKIP_SHARE = 0.008
_DAY = 86400
_ROWS_AT_ONCE = 200
_NOTES = {
    Task.Problem.WRONG_BOX: "Simulated report: the box misses part of the object.",
    Task.Problem.WRONG_LABEL: "Simulated report: the label does not fit.",
    Task.Problem.UNSUITABLE: "Simulated report: the photo is too unclear.",
}


@dataclass
class _Worker:
    person: SimulatedAnnotator
    caller: answering.Caller
    diligence: float  # how often it is their turn
    tasks: list[dict[str, Any]] = field(default_factory=list)


def simulate_crowd(
    study: Study,
    *,
    people: int = 12,
    careless_share: float = 1 / 6,
    until_share: float = 1.0,
    days: float = 4,
    days_ago: float = 0,
    sway: float = 0.3,
    skip_share: float = SKIP_SHARE,
    sight: Sight = aptness,
    seed: int = 0,
    progress: Progress | None = None,
) -> dict[str, str]:
    """Let new simulated people answer until the open study is ``until_share`` done.

    Their answers are dated over ``days``, ending ``days_ago``. Where they are shown suggestions,
    they take them in ``sway`` of their answers. Returns each pseudonym's kind of annotator.
    """
    chance, progress = random.Random(seed), progress or Progress()
    study.simulated = True
    with writing():
        study.save(update_fields=["simulated"])
    workers, kinds = [], {}
    for person in crowd(
        people, careless_share=careless_share, seed=seed, vocabulary=study.vocabulary
    ):
        joined = joining.new_participant(study, simulated=True)
        kinds[joined.pseudonym] = str(person.kind)
        caller = answering.Caller(joined.pk, 0)
        workers.append(_Worker(replace(person, sight=sight), caller, chance.uniform(0.5, 1.5)))

    sums = study.pairs.filter(wanted__gt=0).aggregate(wanted=Sum("wanted"), taken=Sum("taken"))
    target = round((sums["wanted"] or 0) * until_share) - (sums["taken"] or 0)
    progress.start("Simulating annotators", max(target, 0))
    steps: list[int] = []
    active = list(workers)
    while active and (until_share >= 1 or len(steps) < target):
        [worker] = chance.choices(active, [worker.diligence for worker in active])
        done = _take_turn(worker, chance, sway, skip_share)
        steps += done
        progress.advance(len(done))
        # A skip may free a place that only someone who had run out of work can take.
        active = list(workers) if done else [other for other in active if other is not worker]
    for worker in workers:
        with locked(worker.caller.participant_id) as standing:
            release(standing, standing.cards)
    end = timezone.now() - timedelta(days=days_ago)
    _backdate(study, workers, steps, end, days * _DAY, chance)
    return kinds


def _take_turn(worker: _Worker, chance: random.Random, sway: float, skip_share: float) -> list[int]:
    """A few answers in one transaction; returns the ids of their tasks."""
    done: list[int] = []
    with writing():
        tasks = worker.tasks or serving.next_tasks(worker.caller.participant_id)["tasks"]
        while tasks and len(done) < 6:
            done.append(tasks[0]["id"])
            tasks = _respond(worker, tasks[0], chance, sway, skip_share)["tasks"]
    worker.tasks = tasks
    return done


def _respond(
    worker: _Worker, task: dict[str, Any], chance: random.Random, sway: float, skip_share: float
) -> serving.Queue:
    is_careful = worker.person.kind == "careful"
    if is_careful and not task.get("practice") and chance.random() < skip_share:
        problem = chance.choice([*_NOTES, "", ""])
        note = _NOTES[Task.Problem(problem)] if problem else ""
        return answering.skip(worker.caller, task["id"], problem=problem, note=note)
    subject, object_ = (
        Region(task[role]["label"], Box(*task[role]["box"])) for role in ("subject", "object")
    )
    own = worker.person.answer(Pair(task["image"], task["width"], task["height"], subject, object_))
    words, seconds = list(own.prepositions), own.seconds or 0
    if is_careful and task["suggestions"] and chance.random() < sway:
        words = [suggestion["preposition"] for suggestion in task["suggestions"]]
        words, seconds = words[:1] if "NONE" in words else words, seconds * 0.6
    return answering.answer(
        worker.caller,
        task["id"],
        prepositions=words,
        seconds=seconds,
        revision=chance.getrandbits(40),  # a second try at practice must not look like a resend
    )


def _backdate(
    study: Study,
    workers: list[_Worker],
    steps: list[int],
    end: datetime,
    span: float,
    chance: random.Random,
) -> None:
    """Spread the answers over ``span`` seconds, in their order, with a lull now and then."""
    lulls = 3 * max(span / _DAY, 1) / max(len(steps), 1)
    pause = len(steps) / 8
    gaps = [chance.expovariate(1) * (pause if chance.random() < lulls else 1) for _ in steps]
    total = sum(gaps)
    stored = connection.ops.adapt_datetimefield_value
    rows = [
        (stored(end - timedelta(seconds=span * (1 - elapsed / total))), task_id)
        for elapsed, task_id in zip(accumulate(gaps), steps, strict=True)
    ]
    for batch in batched(rows, _ROWS_AT_ONCE):
        with writing(), connection.cursor() as cursor:
            cursor.executemany("UPDATE annotator_task SET answered_at = %s WHERE id = %s", batch)
    for worker in workers:
        tasks = Task.objects.filter(participant_id=worker.caller.participant_id)
        with writing():
            tasks.filter(answered_at__gt=end).update(answered_at=end)
            tasks.exclude(answered_at=None).update(changed_at=F("answered_at"))
            if times := sorted(filter(None, tasks.values_list("answered_at", flat=True))):
                Participant.objects.filter(pk=worker.caller.participant_id).update(
                    joined_at=times[0], last_seen=times[-1]
                )
    with writing():
        places.note_edit(study.pk)
