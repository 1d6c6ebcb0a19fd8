"""A study's first page: is the data good, who is not trying, and which pairs need a look?"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.http import HttpResponse
from django.utils import timezone

from annotator.charts import Chart, Point, TimeChart
from annotator.models import Role, Study
from annotator.reports.review.freshness import Freshness
from annotator.reports.review.people import flagged, in_order, scorecards_for
from annotator.reports.review.search import STATUS_SETS, find_pairs, queue_of
from annotator.reports.review.sheets import sheets_for
from annotator.reports.review.stored import Json, read_figures
from annotator.views.base import StudyRequest, study_page
from annotator.views.review.base import freshness_for, render_review
from annotator.views.review.prepositions import counts_chart
from annotator.views.setup.recruiting import link_context

_PEOPLE_SHOWN = 3
_PAIRS_SHOWN = 2
_WORDS_SHOWN = 10
_STILL_AT_WORK = timedelta(minutes=15)


@study_page(Role.READER)
def overview(request: StudyRequest) -> HttpResponse:
    study, freshness = request.study, freshness_for(request)
    figures = read_figures(study, "headline", "progress", "usage")
    context: dict[str, Any] = {"figures": figures}
    if not figures or not figures["counts"]["answers"] + figures["counts"]["excluded"]:
        context |= link_context(study) if request.role >= Role.OWNER else {}
        return render_review(request, "beginning", freshness, context)
    progress = figures["progress"]
    context |= _outlook(study, progress) | _pairs(study, freshness)
    if request.role >= Role.REVIEWER:
        ids = list(in_order(flagged(study)))
        context |= {"flagged": len(ids), "suspects": scorecards_for(ids[:_PEOPLE_SHOWN])}
    return render_review(request, "overview", freshness, context, _charts(figures))


def _outlook(study: Study, progress: Json) -> dict[str, Any]:
    left, last = progress["answers_left"], progress["last_minute"]
    last_answer = datetime.fromisoformat(last) if last else None
    is_moving = (
        study.state == Study.State.OPEN
        and last_answer is not None
        and timezone.now() - last_answer < _STILL_AT_WORK
    )
    work = progress["work_seconds_left"]
    return {
        "progress": progress,
        "answers_wanted": progress["answers"] + left,
        "last_answer": last_answer,
        "time_left": _rough(left / progress["answers_a_minute"]) if is_moving else None,
        "work_left": None if work is None else _rough(work / 60),
    }


def _rough(minutes: float) -> str:
    if minutes < 90:
        return f"{max(minutes, 1):.0f} min"
    return f"{minutes / 60:.0f} hours" if minutes < 48 * 60 else f"{minutes / 1440:,.0f} days"


def _pairs(study: Study, freshness: Freshness) -> dict[str, Any]:
    disputes = find_pairs(study, freshness, ["disagreement:high"], STATUS_SETS)
    return {
        "disputed": len(disputes),
        "reported": len(queue_of(study, freshness, "problems")),
        "worst": sheets_for(study, disputes[0:_PAIRS_SHOWN]),
    }


def _charts(figures: Json) -> Iterator[Chart]:
    points = [
        Point(datetime.fromisoformat(step["time"]).timestamp(), step["answers"])
        for step in figures["progress"]["timeline"]
    ]
    if points:
        yield TimeChart(
            "progress",
            "Answers over time",
            {"answers": points},
            unit="answers",
            filled=True,
            caption="Only answers that count: no skips, practice, gold checks or excluded people.",
        )
    if figures["preposition_counts"]:
        yield counts_chart(figures["preposition_counts"], "Commonest prepositions", _WORDS_SHOWN)
