"""How much work a study holds, and how many people it takes."""

import math
from dataclasses import dataclass

from django.db.models import Count, F, Sum

from annotator.models import Pair, Study


@dataclass(frozen=True)
class Workload:
    photos: int
    work: int  # unordered pairs, as are the next two
    gold: int
    practice: int
    people_needed: int | None  # to fill the open places; None where shifts have no set length


def workload(study: Study) -> Workload:
    aside = study.pairs.exclude(role=Pair.Role.WORK)
    ordered = dict(aside.values_list("role").annotate(Count("pk")))
    ordered[Pair.Role.WORK] = study.ledger.pair_count - sum(ordered.values())
    work, gold, practice = (
        math.ceil(ordered.get(role, 0) / 2)
        for role in (Pair.Role.WORK, Pair.Role.GOLD, Pair.Role.PRACTICE)
    )
    return Workload(study.images.count(), work, gold, practice, _people_needed(study, gold))


def _people_needed(study: Study, gold: int) -> int | None:
    shift = study.pairs_per_participant
    if shift is None:
        return None
    unfilled = study.pairs.filter(taken__lt=F("wanted"))
    places = unfilled.aggregate(all=Sum(F("wanted") - F("taken"), default=0), pairs=Count("pk"))
    if not places["pairs"]:
        return 0
    real_work = shift - min(gold, shift * study.gold_share)
    # Nobody answers a pair twice, however long their shift.
    people: float = max(places["all"] / 2 / real_work, places["all"] / places["pairs"])
    return math.ceil(people)
