"""The count of open places on each pair, and the pair's position in the queue.

Each participant walks the queue once, with a cursor. A pair that gains a place is therefore
given a new position at the end of a second, "returned" lane, where every cursor meets it again.
"""

from collections.abc import Iterable, Sequence

from django.db.models import Case, Exists, F, Max, Min, OuterRef, QuerySet, When
from django.utils import timezone

from annotator.database import for_update, run, run_prepared, writing
from annotator.models import Image, Ledger, Pair, Study
from predictor.batches import batched

BATCH = 1000


def lock_ledger(study_id: int) -> int:
    """Lock the study's places until commit. Returns the last position in the returned lane."""
    sql = "SELECT last_returned FROM annotator_ledger l WHERE study_id = %s" + for_update("l")
    return int(run_prepared(sql, [study_id])[0][0])


def take_tickets(study_id: int, count: int) -> int:
    """Reserve ``count`` queue positions and return the first. Locks the ledger until commit."""
    [(last,)] = run(
        "UPDATE annotator_ledger SET tickets = tickets + %s WHERE study_id = %s RETURNING tickets",
        [count, study_id],
    )
    return int(last) - count + 1


def note_edit(study_id: int) -> None:
    """Say that results changed, so that figures and models are brought up to date."""
    Ledger.objects.filter(pk=study_id).update(edits=F("edits") + 1)


def add_pairs(study: Study, couples: Sequence[Sequence[Pair]]) -> None:
    """Save new pairs at the end of the queue. Each couple holds one or both orders.

    Set ``image``, ``subject`` and ``object``, and ``taken`` where answers come along.
    """
    with writing():
        first = take_tickets(study.pk, len(couples))
        wanted = _answers_per_pair(study.pk)
        for ticket, couple in enumerate(couples, first):
            for pair in couple:
                pair.study_id = study.pk
                pair.couple = pair.position = ticket
                is_askable = pair.role == Pair.Role.WORK and pair.image.file
                pair.wanted = wanted + pair.extra if is_askable else 0
        saved = Pair.objects.bulk_create(pair for couple in couples for pair in couple)
        Ledger.objects.filter(pk=study.pk).update(pair_count=F("pair_count") + len(saved))
        note_edit(study.pk)


def take_place(study_id: int, pair_id: int) -> bool:
    """Take one of the pair's places, if one is open."""
    lock_ledger(study_id)
    pair = Pair.objects.filter(pk=pair_id, taken__lt=F("wanted"))
    return bool(pair.update(taken=F("taken") + 1))


def give_back(study_id: int, pair_ids: Iterable[int]) -> None:
    """Reopen one place on each of these pairs."""
    lock_ledger(study_id)
    for batch in batched(pair_ids, BATCH):
        pairs = Pair.objects.filter(pk__in=batch)
        pairs.update(taken=F("taken") - 1)
        couples = list(pairs.values_list("couple", flat=True))
        _requeue(study_id, Pair.objects.filter(study_id=study_id, couple__in=couples))


def change_pair(pair: Pair, *, role: str | None = None, more: int = 0) -> None:
    """Change what a pair is for, or ask for more answers. Gold and practice take both orders."""
    checks = (Pair.Role.GOLD, Pair.Role.PRACTICE)
    couple = Pair.objects.filter(study_id=pair.study_id, couple=pair.couple)
    itself = Pair.objects.filter(pk=pair.pk)
    with writing():
        lock_ledger(pair.study_id)
        if role is not None:
            if role in checks:
                couple.exclude(role=Pair.Role.WITHDRAWN).update(role=role)
            else:
                couple.filter(role__in=checks).update(role=Pair.Role.WORK)
            itself.update(role=role)
        itself.update(extra=F("extra") + more, changed_at=timezone.now())
        _set_wanted(pair.study_id, couple)
        _requeue(pair.study_id, couple)
        note_edit(pair.study_id)
    pair.refresh_from_db()


def apply_answers_per_pair(study_id: int) -> None:
    """Bring every pair in line with the setting, a batch at a time so that annotators go on."""
    pairs = Pair.objects.filter(study_id=study_id)
    couples = pairs.order_by("couple").values_list("couple", flat=True)
    start = couples.first()
    while start is not None:
        batch = pairs.filter(couple__gte=start, couple__lt=start + BATCH)
        with writing():
            lock_ledger(study_id)
            _set_wanted(study_id, batch)
            _requeue(study_id, batch)
        start = couples.filter(couple__gte=start + BATCH).first()


def _answers_per_pair(study_id: int) -> int:
    # Read afresh: an import may have loaded the study before the setting changed.
    return Study.objects.values_list("answers_per_pair", flat=True).get(pk=study_id)


def _set_wanted(study_id: int, pairs: QuerySet[Pair]) -> None:
    places = F("extra") + _answers_per_pair(study_id)
    # Answers can be imported without their photos; nobody can be asked about those.
    has_photo = Exists(Image.objects.filter(pk=OuterRef("image_id")).exclude(file=""))
    pairs.update(wanted=Case(When(has_photo, role=Pair.Role.WORK, then=places), default=0))


def _requeue(study_id: int, couples: QuerySet[Pair]) -> None:
    """Move whole couples to the end of the returned lane, in the order they had."""
    span = couples.aggregate(low=Min("couple"), high=Max("couple"))
    count = span["high"] - span["low"] + 1
    first = take_tickets(study_id, count)
    couples.update(returned=True, position=F("couple") - span["low"] + first)
    Ledger.objects.filter(pk=study_id).update(last_returned=first + count - 1)
