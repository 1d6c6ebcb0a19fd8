"""Pages with charts. The same address gives a chart's file, with ``?download=NAME.svg``."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpResponse

from annotator.attachments import csv_download, download
from annotator.charts import Chart
from annotator.views.base import StudyRequest, render_study


def render_with_charts(
    request: StudyRequest, template: str, context: dict[str, Any], charts: Iterable[Chart]
) -> HttpResponse:
    """The page, which finds each chart as ``charts.NAME``; or the file that was asked for."""
    named = {chart.name: chart for chart in charts}
    if "download" not in request.GET:
        return render_study(request, template, {**context, "charts": named})
    name, _, kind = request.GET["download"].rpartition(".")
    if name not in named or kind not in ("svg", "csv"):
        raise Http404("This page has no such chart.")
    study = request.study
    simulated = study.simulated or study.participants.filter(simulated=True).exists()
    file = f"{study.slug}{'-simulated' * simulated}-{name}.{kind}"
    if kind == "csv":
        return csv_download(file, named[name].csv())
    source = f"{study.title} (simulated answers)" if simulated else study.title
    return download(file, named[name].svg(source), "image/svg+xml")
