"""Telling cheaply whether a study's results have changed."""

from django.db.models import Sum
from django.db.models.functions import Coalesce

from annotator.models import Ledger, Study


def data_versions(study: Study | None = None) -> dict[int, int]:
    """For each study, a number that rises with every answer, import, exclusion and decision."""
    ledgers = Ledger.objects.filter(pk=study.pk) if study else Ledger.objects.all()
    rows = ledgers.annotate(answering=Coalesce(Sum("study__participants__edits"), 0))
    return {pk: own + more for pk, own, more in rows.values_list("pk", "edits", "answering")}


def data_version(study: Study) -> int:
    return data_versions(study)[study.pk]
