"""One pair with everyone's answers, and the queue that shows one after another."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from annotator.models import Role
from annotator.models.review import Decision
from annotator.reports.review.freshness import freshness_of
from annotator.reports.review.people import flagged
from annotator.reports.review.search import QUEUES, queue_of
from annotator.reports.review.sheets import Sheet, sheet_of, sheets_for
from annotator.services import adjudicating
from annotator.services.checks import other_order
from annotator.views.base import StudyRequest, render_study, study_page
from annotator.views.participant.pages import interface_text
from annotator.views.review.base import freshness_for, refuse, render_review
from predictor.errors import InputError

_MOST = 10**18


class Place(forms.Form):
    """Where a reviewer stands in a queue. A value that makes no sense is left out."""

    queue = forms.ChoiceField(choices=[(name, name) for name in QUEUES])
    skip = forms.IntegerField(min_value=0, max_value=_MOST)
    last = forms.IntegerField(min_value=0, max_value=_MOST)  # the decision just taken


class DecisionForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in adjudicating.ACTIONS])
    scope = forms.CharField(required=False)
    seen = forms.IntegerField(required=False)


@study_page(Role.READER)
def pair(request: StudyRequest, pair_id: int) -> HttpResponse:
    sheet = sheet_of(request.study, pair_id)
    return render_study(request, "review/pair.html", _bench(request, sheet))


@study_page(Role.REVIEWER)
def adjudicate(request: StudyRequest) -> HttpResponse:
    study, place = request.study, _place(request.GET)
    # Decisions show at once, so working through the queue starts no job.
    is_under_way = "last" in place or "skip" in place
    freshness = freshness_of(study) if is_under_way else freshness_for(request)
    queues = {name: queue_of(study, freshness, name) for name in QUEUES}
    name = place.get("queue") or next((n for n in QUEUES if len(queues[n])), "disputes")
    skip = place.get("skip", 0)
    sheets = sheets_for(study, queues[name][skip : skip + 2])
    decisions = Decision.objects.filter(pair__study=study, pk=place.get("last", 0))
    context = {
        "queue": name,
        "waiting": {name: len(found) for name, found in queues.items()},
        "left": len(queues[name]),
        "skip": skip,
        "last": decisions.first(),
        "upcoming": sheets[1:],
        **(_bench(request, sheets[0]) if sheets else {}),
    }
    return render_review(request, "adjudicate", freshness, context)


@study_page(Role.REVIEWER, methods=("POST",))
def decide(request: StudyRequest, pair_id: int) -> HttpResponseBase:
    slug, sheet = request.study.slug, sheet_of(request.study, pair_id)
    form, its_page = DecisionForm(request.POST), reverse("pair", args=[slug, pair_id])
    try:
        if not form.is_valid():
            raise InputError(f"The form's “{next(iter(form.errors))}” is missing or not valid.")
        given = {
            name: value for name, value in form.cleaned_data.items() if value not in (None, "")
        }
        words = request.POST.getlist("prepositions")
        decision = adjudicating.decide(sheet.pair, request.user, prepositions=words, **given)
    except InputError as error:
        return refuse(request, error, its_page)
    if place := _place(request.POST):
        return redirect(reverse("adjudicate", args=[slug], query=place | {"last": decision.pk}))
    messages.success(request, f"{decision.get_action_display()}.")
    return redirect(its_page)


def _place(data: QueryDict) -> dict[str, Any]:
    form = Place(data)
    form.is_valid()
    return form.cleaned_data


def _bench(request: StudyRequest, sheet: Sheet) -> dict[str, Any]:
    study, reverse_pair = sheet.study, other_order(sheet.pair)
    decisions = list(sheet.pair.decisions.select_related("user").order_by("-pk"))
    counts = {vote["preposition"]: vote["count"] for vote in sheet.votes}
    groups = [*(words for _, words in study.vocabulary.groups), study.vocabulary.choices[-1:]]
    people = [given.participant_id for given in sheet.given if request.role >= Role.REVIEWER]
    return {
        "sheet": sheet,
        "flagged": set(flagged(study).filter(pk__in=people).values_list("pk", flat=True)),
        "other": sheet_of(study, reverse_pair.pk) if reverse_pair else None,
        "decisions": decisions,
        "seen": decisions[0].pk if decisions else 0,
        "groups": [[(word, counts.get(word)) for word in words] for words in groups],
        "scopes": adjudicating.SCOPES,
        "more": adjudicating.MORE_ANSWERS,
        # For the finder, which is the annotation screen's own.
        "config": {"text": interface_text(None)["scripts"]},
    }
