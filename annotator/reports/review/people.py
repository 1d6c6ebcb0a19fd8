"""Annotators' scorecards, in the order that a reviewer asks for."""

from collections.abc import Sequence

from django.db.models import F, QuerySet

from annotator.models import Study
from annotator.models.review import Scorecard

# Each sort puts the most worrying first.
SORTS = {
    "flags": (F("flags").desc(), F("agreement").asc(nulls_last=True)),
    "answers": (F("answers").desc(),),
    "agreement": (F("agreement").asc(nulls_last=True),),
    "gold": (F("gold_share").asc(nulls_last=True),),
    "speed": (F("median_seconds").asc(nulls_last=True),),
    "none": (F("none_share").desc(nulls_last=True),),
    "sameness": (F("sameness").desc(nulls_last=True),),
    "orders": (F("contradict_share").desc(nulls_last=True),),
}


def flagged(study: Study) -> QuerySet[Scorecard]:
    """Those with a flag whose answers still count."""
    return study.scorecards.filter(flags__gt=0, participant__excluded=False)


def in_order(scorecards: QuerySet[Scorecard], sort: str = "flags") -> QuerySet[Scorecard, int]:
    """Only the ids: sorting whole rows costs a large crowd several times more."""
    return scorecards.order_by(*SORTS[sort], "pk").values_list("pk", flat=True)


def scorecards_for(ids: Sequence[int]) -> list[Scorecard]:
    cards = Scorecard.objects.select_related("participant").filter(participant__withdrawn_at=None)
    found = cards.defer("participant__external_id").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
