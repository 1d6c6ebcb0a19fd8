"""Who took part, what they are owed, and their withdrawal. The one place with platform ids."""

from statistics import median

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from annotator.attachments import csv_download
from annotator.models import Role
from annotator.reports.participants import LONGEST_GAP_SECONDS, participants_of, work_of
from annotator.reports.payments import payment_rows
from annotator.services.queue import excluding
from annotator.services.queue.exits import Outcome
from annotator.views.base import StudyRequest, render_study, study_page
from annotator.views.people.base import posted
from predictor.formats.tables import guarded_csv

PAGE_SIZE = 50


class SearchForm(forms.Form):
    find = forms.CharField(label="Find an id or a pseudonym", required=False)


class RateForm(forms.Form):
    rate = forms.DecimalField(
        label="Pay an hour",
        required=False,
        min_value=0,
        max_digits=9,
        decimal_places=2,
        widget=forms.NumberInput({"placeholder": "Optional"}),
    )


# A search is posted, so that no platform id ends up in an address or a proxy's log.
@study_page(Role.OWNER, methods=("GET", "POST"))
def participants(request: StudyRequest) -> HttpResponse:
    study = request.study
    people = participants_of(study).order_by("-pk")
    search = SearchForm(posted(request))
    sought = search.cleaned_data["find"] if search.is_valid() else ""
    if sought:
        people = people.filter(Q(external_id__icontains=sought) | Q(pseudonym__iexact=sought))
    page = Paginator(people, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = list(work_of(page))
    finished = [row.active_minutes for row in rows if row.status == Outcome.COMPLETED]
    context = {
        "search": search,
        "sought": sought,
        "rate": RateForm(),
        "page": page,
        "rows": rows,
        "counts": study.participants.aggregate(
            all=Count("pk"),
            working=Count("pk", filter=Q(reserved_until__gt=timezone.now())),
            completed=Count("pk", filter=Q(outcome=Outcome.COMPLETED.value)),
        ),
        "median_minutes": median(finished) if finished else None,
        "shift": 2 * (study.pairs_per_participant or 0),
        "longest_gap": LONGEST_GAP_SECONDS // 60,
    }
    return render_study(request, "setup/participants.html", context)


@study_page(Role.OWNER)
def payments(request: StudyRequest) -> HttpResponse:
    study, form = request.study, RateForm(request.GET)
    if not form.is_valid():
        messages.error(request, "Give the pay an hour as a number, such as 9 or 12.50.")
        return redirect("participants", study.slug)
    return csv_download(
        f"{study.slug}-payments.csv", guarded_csv(payment_rows(study, form.cleaned_data["rate"]))
    )


@study_page(Role.OWNER, methods=("GET", "POST"))
def withdraw(request: StudyRequest, participant_id: int) -> HttpResponse:
    person = get_object_or_404(request.study.participants, pk=participant_id)
    if request.method != "POST":
        return render_study(request, "setup/withdraw.html", {"person": person})
    if not person.withdrawn_at:
        excluding.withdraw(person)
    messages.success(
        request, f"{person} has withdrawn: their id is erased and their answers are out."
    )
    return redirect("participants", request.study.slug)
