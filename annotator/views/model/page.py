"""The model page. It only shows what the last training run stored."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse

from annotator.models import Role
from annotator.models.predictions import ModelState
from annotator.reports.predictions import current_run, last_failure, model_report
from annotator.services.access import studies_of
from annotator.services.schedules.training import FIRST_RUN_AT
from annotator.views.base import StudyRequest, study_page
from annotator.views.charts import render_with_charts
from annotator.views.model.figures import charts_of, effect_rows
from predictor.prepositions.kinds import KINDS

_VERSIONS_A_PAGE = 10


@study_page(Role.READER)
def model_page(request: StudyRequest) -> HttpResponse:
    study = request.study
    report = model_report(study, request.role)
    figures: dict[str, Any] = report.figures if report else {}
    tables = figures.get("tables", [])
    by_word = next((t for t in tables if t["model"] == request.GET.get("table")), None)
    versions = Paginator(study.model_versions.order_by("-number"), _VERSIONS_A_PAGE)
    lenders = ModelState.objects.filter(trusted=True, study__in=studies_of(request.user))
    context = {
        "state": ModelState.of(study),
        "run": current_run(study),
        "failure": last_failure(study),
        "report": report,
        "figures": figures,
        "by_word": by_word or next(iter(tables), None),
        "effect_rows": effect_rows(figures.get("effect")),
        "versions": versions.get_page(request.GET.get("page")),
        "kinds": KINDS,
        "lenders": lenders.exclude(study=study)
        .order_by("study__title")
        .values_list("study__slug", "study__title"),
        "first_run_at": FIRST_RUN_AT,
    }
    return render_with_charts(request, "model/page.html", context, charts_of(figures))


@study_page(Role.READER)
def run_status(request: StudyRequest) -> JsonResponse:
    run = current_run(request.study)
    return JsonResponse({"id": run and run.pk, "step": run and (run.step or "Waiting to start")})
