"""When a training job is due."""

from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import F, Max, Q, Sum
from django.utils import timezone

from annotator.models import Job, Ledger, Pair, Study, Task
from annotator.models.predictions import ModelState
from annotator.services.model_choice import changing_state, retrain
from annotator.services.suggesting import queue_if_stale

FIRST_RUN_AT = 20  # answers
# Runs at sizes that grow by a fixed factor cost, all together, a fixed multiple of the last.
GROWTH = 0.25
GROWTH_WHEN_QUIET = 0.05
QUIET_AFTER = timedelta(seconds=20)
REST = 2  # times the last run's length, so that training never takes a whole core


class Tally(NamedTuple):
    """How much there is to learn from, by counters that the queue keeps anyway."""

    answers: int
    exclusions: int  # changes whenever someone with answers is excluded or included
    last_activity: datetime | None


def schedule(study: Study) -> bool:
    state = ModelState.of(study)
    suggestions_settled = queue_if_stale(study, state)
    now, counted = timezone.now(), tally(study)
    if counted.answers < FIRST_RUN_AT and not state.tried_answers:
        return suggestions_settled
    change = abs(counted.answers - state.tried_answers)
    urgent = counted.exclusions != state.tried_exclusions or change >= max(
        FIRST_RUN_AT / 2, GROWTH * state.tried_answers
    )
    if not urgent and change <= GROWTH_WHEN_QUIET * state.tried_answers:
        return suggestions_settled
    is_quiet = not counted.last_activity or now - counted.last_activity > QUIET_AFTER
    if (urgent or is_quiet) and _has_rested(study, now):
        # Noted now, so that a run which fails is not repeated until the answers change.
        with changing_state(study) as state:
            state.tried_answers, state.tried_exclusions = counted.answers, counted.exclusions
            retrain(study)
    return False


def tally(study: Study) -> Tally:
    people = study.participants.aggregate(
        answers=Sum("answered", filter=Q(excluded=False), default=0),
        exclusions=Sum(F("pk") * F("pk") % 1_000_003, filter=Q(excluded=True, answered__gt=0)),
        last_activity=Max("last_seen"),
    )
    reviewed = _change_by_review(study, study.revision, Ledger.objects.get(pk=study.pk).edits)
    return Tally(
        max(people["answers"] + reviewed, 0),
        int(people["exclusions"] or 0),
        people["last_activity"],
    )


@lru_cache(maxsize=256)
def _change_by_review(study: Study, revision: str, edits: int) -> int:
    """Final answers, less the answers to withdrawn pairs.

    Counting reads every pair, so it is done again only after an edit.
    """
    withdrawn = study.pairs.filter(role=Pair.Role.WITHDRAWN)
    lost = Task.objects.answers().filter(pair__in=withdrawn, participant__excluded=False)
    return study.pairs.exclude(final="").exclude(role=Pair.Role.WITHDRAWN).count() - lost.count()


def _has_rested(study: Study, now: datetime) -> bool:
    last = study.jobs.filter(kind=Job.Kind.TRAIN).order_by("pk").last()
    if last and last.started_at and last.finished_at:
        return now - last.finished_at >= REST * (last.finished_at - last.started_at)
    return not (last and last.is_pending)
