"""What each participant did, for paying them. Holds platform ids, so it is for owners only."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet
from django.utils import timezone

from annotator.models import Participant, Study, Task
from predictor.batches import batched

LONGEST_GAP_SECONDS = 120
_BATCH = 200

# When an answer or skip arrived, and how long the browser says it took.
Event = tuple[datetime | None, float | None]


@dataclass(frozen=True)
class Work:
    participant: Participant
    status: str
    active_seconds: float
    gold_right: int
    gold_answered: int

    @property
    def active_minutes(self) -> float:
        return self.active_seconds / 60


def participants_of(study: Study) -> QuerySet[Participant]:
    return study.participants.select_related("consent").defer("consent__text")


def work_of(participants: Iterable[Participant]) -> Iterator[Work]:
    for batch in batched(participants, _BATCH):
        tasks = Task.objects.filter(participant__in=batch)
        events = _events(tasks)
        gold = tasks.gold_scores("participant_id")
        for person in batch:
            seconds = active_seconds(person.joined_at, events.get(person.pk, ()))
            yield Work(person, _status(person), seconds, *gold.get(person.pk, (0, 0)))


def active_seconds(joined_at: datetime, events: Sequence[Event]) -> float:
    """The time from consent to each answer in turn, with breaks cut to LONGEST_GAP_SECONDS.

    Answers given offline arrive together, so each counts at least the time that the browser
    measured. A browser may claim anything, so the sum is held to the time that really passed.
    """
    timed = sorted((at, seconds or 0) for at, seconds in events if at and at >= joined_at)
    total, previous = 0.0, joined_at
    for at, seconds in timed:
        total += min(LONGEST_GAP_SECONDS, max((at - previous).total_seconds(), seconds))
        previous = at
    # Imported answers were given before their participant's row was made.
    imported = (seconds or 0 for at, seconds in events if not at or at < joined_at)
    earlier = sum(min(LONGEST_GAP_SECONDS, seconds) for seconds in imported)
    return earlier + min(total, (previous - joined_at).total_seconds())


def _events(tasks: QuerySet[Task]) -> dict[int, list[Event]]:
    done = tasks.filter(state__in=(Task.State.ANSWERED, Task.State.SKIPPED))
    rows = done.order_by("participant_id").values_list("participant_id", "answered_at", "seconds")
    return {pk: [row[1:] for row in own] for pk, own in groupby(rows, itemgetter(0))}


def _status(person: Participant) -> str:
    if person.withdrawn_at:
        return "withdrew"
    if person.reserved_until and person.reserved_until > timezone.now():
        return "working"
    if person.outcome:
        return person.outcome.replace("_", " ")
    if person.simulated:
        return "simulated"
    if person.consent_id is None:
        return "imported"
    return "stopped" if person.last_seen else "not started"
