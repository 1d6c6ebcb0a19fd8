"""The table of annotators, a page for each, and their exclusion."""

from collections.abc import Iterator

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from annotator.charts import Bar, BarChart, Chart, Estimate, IntervalChart
from annotator.models import Role
from annotator.reports.review.people import SORTS, flagged, in_order, scorecards_for
from annotator.reports.review.search import find_pairs
from annotator.reports.review.sheets import sheets_for
from annotator.reports.review.stored import Json, read_figures
from annotator.services.judging import LONGEST_REASON, annotator_of, set_excluded
from annotator.views.base import StudyRequest, study_page
from annotator.views.review.base import freshness_for, refuse, render_review
from predictor.errors import InputError

PAGE_SIZE = 25
_PAIRS_SHOWN = 8
_COLUMNS = {
    "answers": "Answers",
    "agreement": "Agreement",
    "gold": "Gold right",
    "speed": "Seconds",
    "none": "NONE",
    "sameness": "Sameness",
    "orders": "Orders clash",
}


@study_page(Role.REVIEWER)
def annotators(request: StudyRequest) -> HttpResponse:
    study, freshness = request.study, freshness_for(request)
    sort = next((name for name in SORTS if name == request.GET.get("sort")), "flags")
    ranked = in_order(study.scorecards.all(), sort)
    page = Paginator(ranked, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "figures": read_figures(study, "headline"),
        "page": page,
        "cards": scorecards_for(list(page)),
        "flagged": flagged(study).count(),
        "columns": _COLUMNS,
        "sort": sort,
    }
    return render_review(request, "annotators", freshness, context)


@study_page(Role.REVIEWER)
def annotator(request: StudyRequest, participant_id: int) -> HttpResponse:
    study = request.study
    person, freshness = annotator_of(study, pk=participant_id), freshness_for(request)
    card = study.scorecards.filter(pk=person.pk).first()
    figures = read_figures(study, "headline")
    theirs = find_pairs(study, freshness, [f"annotator:{person.pseudonym}"])
    sheets = sheets_for(study, theirs[0:_PAIRS_SHOWN])
    context = {
        "person": person,
        "card": card,
        "figures": figures,
        "pair_count": len(theirs),
        "sheets": [(sheet, sheet.answer_of(person.pseudonym)) for sheet in sheets],
        "longest_reason": LONGEST_REASON,
    }
    charts = _charts(card.details, figures) if card and figures else ()
    return render_review(request, "annotator", freshness, context, charts)


@study_page(Role.REVIEWER, methods=("POST",))
def exclusion(request: StudyRequest, participant_id: int) -> HttpResponseBase:
    person = annotator_of(request.study, pk=participant_id)
    their_page = reverse("annotator", args=[request.study.slug, person.pk])
    excluded = "include" not in request.POST
    try:
        set_excluded(person, excluded, request.POST.get("reason", ""))
    except InputError as error:
        return refuse(request, error, their_page)
    if not excluded:
        messages.success(request, f"The answers of {person} count again.")
    return redirect(their_page)


def _charts(details: Json, figures: Json) -> Iterator[Chart]:
    name = details["annotator"]
    yield BarChart(
        "words",
        f"What {name} ticks most",
        [Bar(*word) for word in details["words"]],
        heading="preposition",
        unit="ticks",
        caption="How many of their answers hold each word.",
    )
    if partners := details["partners"]:
        yield IntervalChart(
            "partners",
            f"Alpha between {name} and others",
            [Estimate(f"{other} ({shared:,} pairs)", alpha) for other, shared, alpha in partners],
            heading="annotator",
            unit="alpha",
            span=(0, 1),
            reference=0,
            caption=figures["how_to_read"]["annotator_pairs"],
        )
