"""What reviewers have made of a pair, and whether it still needs one."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from annotator.models import Pair, Study, Task
from annotator.models.review import Decision

STATUSES = {
    "decided": "Has a final answer",
    "waiting": "Waiting for more answers",
    "gold": "Gold",
    "practice": "Practice",
    "withdrawn": "Withdrawn",
}


def with_status(pairs: QuerySet[Pair], status: str) -> QuerySet[Pair]:
    if status == "decided":
        return pairs.exclude(final="")
    if status == "waiting":
        answers = Task.objects.counted().filter(pair=OuterRef("pk"), late=False)
        count = answers.values("pair").annotate(count=Count("pk")).values("count")
        return pairs.filter(extra__gt=0).filter(wanted__gt=Coalesce(Subquery(count), 0))
    return pairs.filter(~Q(role=Pair.Role.WORK), role=status)


def reports(tasks: QuerySet[Task]) -> QuerySet[Task]:
    """Problems that annotators reported, unless they have been excluded since."""
    return tasks.exclude(problem="").filter(participant__excluded=False)


def open_reports(tasks: QuerySet[Task]) -> QuerySet[Task]:
    """Those about a pair that is still in use, and that no reviewer has looked at since."""
    later = Decision.objects.filter(pair=OuterRef("pair"), decided_at__gte=OuterRef("changed_at"))
    return reports(tasks).filter(~Exists(later)).exclude(pair__role=Pair.Role.WITHDRAWN)


def decided_since(study: Study, decision_id: int, most: int = 500) -> set[int]:
    """The pairs of the study's latest decisions after this one."""
    # The sum keeps the database walking the few decisions, and not the study's pairs.
    decisions = Decision.objects.alias(study=F("pair__study_id") + 0).filter(
        pk__gt=decision_id, study=study.pk
    )
    return set(decisions.order_by("-pk").values_list("pair_id", flat=True)[:most])
