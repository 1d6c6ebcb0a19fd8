"""What the review pages share: stored figures, and how old they are."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from annotator.charts import Chart
from annotator.models import Role
from annotator.reports.review.freshness import Freshness, freshness_of
from annotator.services.refreshing import ask_for_figures, refresh_for_viewer
from annotator.views.base import StudyRequest, study_page
from annotator.views.charts import render_with_charts
from predictor.errors import InputError


def freshness_for(request: StudyRequest) -> Freshness:
    """Call this before reading figures. A page that follows a job must not start the next one."""
    if "X-Following" in request.headers or "download" in request.GET:
        return freshness_of(request.study)
    return refresh_for_viewer(request.study)


def render_review(
    request: StudyRequest,
    page: str,
    freshness: Freshness,
    context: dict[str, Any],
    charts: Iterable[Chart] = (),
) -> HttpResponse:
    context = {"freshness": freshness, **context}
    return render_with_charts(request, f"review/{page}.html", context, charts)


def go_back(request: StudyRequest, default: str) -> HttpResponse:
    """To the form's ``next``, if that is on this site."""
    target = request.POST.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return redirect(target if is_ours else default)


def refuse(request: StudyRequest, error: InputError, default: str) -> HttpResponse:
    messages.error(request, str(error))
    return go_back(request, default)


@study_page(Role.READER, methods=("POST",))
def update_figures(request: StudyRequest) -> HttpResponseBase:
    ask_for_figures(request.study)
    return go_back(request, f"/studies/{request.study.slug}/")
