"""Putting reserved work back into the pool."""

from collections.abc import Sequence

from django.db.models import F, Q
from django.utils import timezone

from annotator.models import Pair, Participant, Task
from annotator.services.queue import places
from annotator.services.queue.cards import Card
from annotator.services.queue.standing import Standing, locked


def release(standing: Standing, cards: Sequence[Card], state: str = Task.State.RELEASED) -> None:
    if not cards:
        return
    ids = {card.id for card in cards}
    Task.objects.filter(pk__in=ids).update(state=state)
    places.give_back(
        standing.study.pk, [card.pair_id for card in cards if card.kind == Task.Kind.WORK]
    )
    standing.cards = [card for card in standing.cards if card.id not in ids]
    for couple in {card.couple for card in cards if card.kind != Task.Kind.PRACTICE}:
        standing.pairs_held -= not holds_couple(standing, couple)


def holds_couple(standing: Standing, couple: int) -> bool:
    """Whether they have answered or reserved either order."""
    orders = Pair.objects.filter(study=standing.study, couple=couple).values_list("pk", flat=True)
    return Task.objects.filter(
        participant_id=standing.id,
        pair_id__in=list(orders),
        state__in=(Task.State.OPEN, Task.State.ANSWERED),
    ).exists()


def release_expired(study_id: int | None = None) -> int:
    """Release the work of everyone who has been away too long; returns how many they were."""
    absent = Participant.objects.filter(reserved_until__lt=timezone.now())
    # Filtered here, so that the database walks the few reservations and not the study's people.
    ids = [pk for pk, study in absent.values_list("pk", "study_id") if study_id in (None, study)]
    for participant_id in ids:
        with locked(participant_id, present=False) as standing:
            if absent.filter(pk=participant_id).exists():
                release(standing, standing.cards)
    return len(ids)


def release_surplus(study_id: int) -> None:
    """Cancel the reservations that are no longer wanted, newest first."""
    surplus = Task.objects.filter(study_id=study_id, state=Task.State.OPEN).filter(
        Q(kind=Task.Kind.WORK, pair__taken__gt=F("pair__wanted"))
        | Q(pair__role=Pair.Role.WITHDRAWN)
    )
    holders = surplus.order_by("-pk").values_list("participant_id", flat=True)
    for participant_id in dict.fromkeys(holders):
        with locked(participant_id, present=False) as standing:
            places.lock_ledger(study_id)
            ids = set(surplus.filter(participant_id=participant_id).values_list("pk", flat=True))
            release(standing, [card for card in standing.cards if card.id in ids])
