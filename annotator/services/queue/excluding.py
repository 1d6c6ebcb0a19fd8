"""Leaving a participant's answers out, and taking them in again. The answers themselves stay."""

from django.db.models import F, QuerySet
from django.utils import timezone

from annotator.database import writing
from annotator.errors import Conflict
from annotator.models import Pair, Participant, Task
from annotator.services.queue import places
from annotator.services.queue.releasing import release
from annotator.services.queue.standing import locked


def exclude(participant: Participant, *, reason: str) -> None:
    """Drop their answers from every result and reopen their places."""
    with locked(participant.pk, present=False) as standing:
        _itself(participant).update(excluded=True, exclusion_reason=reason)
        if not standing.excluded:
            release(standing, standing.cards)
            held = _answers(participant).filter(late=False).values_list("pair_id", flat=True)
            places.give_back(participant.study_id, list(held))
            _mark_changed(participant)
    participant.refresh_from_db()


def include(participant: Participant) -> None:
    """Undo an exclusion. An answer whose place was refilled meanwhile counts as late."""
    with locked(participant.pk, present=False) as standing:
        if _itself(participant).exclude(withdrawn_at=None).exists():
            raise Conflict("This participant withdrew, so their answers cannot be used again.")
        if standing.excluded:
            _itself(participant).update(excluded=False, exclusion_reason="")
            places.lock_ledger(participant.study_id)
            answers = _answers(participant)
            answers.filter(pair__role=Pair.Role.WORK, pair__taken__gte=F("pair__wanted")).update(
                late=True
            )
            held = Pair.objects.filter(pk__in=answers.filter(late=False).values("pair_id"))
            held.update(taken=F("taken") + 1)
            _mark_changed(participant)
    participant.refresh_from_db()


def withdraw(participant: Participant) -> None:
    """Honour a withdrawal: erase what identifies them, and drop their answers for good."""
    with writing():
        exclude(participant, reason="Withdrew")
        if name := participant.external_id:  # an unused personal link may bear it too
            participant.study.personal_links.filter(pending_name=name).delete()
        _itself(participant).update(external_id="", withdrawn_at=timezone.now())
        participant.passes.all().delete()
        participant.tasks.exclude(note="").update(note="")
        _mark_changed(participant)
    participant.refresh_from_db()


def _itself(participant: Participant) -> QuerySet[Participant]:
    return Participant.objects.filter(pk=participant.pk)


def _answers(participant: Participant) -> QuerySet[Task]:
    return participant.tasks.filter(kind=Task.Kind.WORK, state=Task.State.ANSWERED)


def _mark_changed(participant: Participant) -> None:
    places.note_edit(participant.study_id)
    pairs = Pair.objects.filter(pk__in=_answers(participant).values("pair_id"))
    pairs.update(changed_at=timezone.now())
