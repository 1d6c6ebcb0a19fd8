"""Pairs with their photos and answers, filtered and most disputed first."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse

from annotator.models import Role, Study, Task
from annotator.reports.review.search import DISPUTED, find_pairs
from annotator.reports.review.sheets import sheets_for
from annotator.reports.review.statuses import STATUSES
from annotator.reports.review.stored import LABELS_ON_PAGES, read_figures
from annotator.views.base import StudyRequest, study_page
from annotator.views.review.base import freshness_for, render_review

PAGE_SIZE = 24
_ANY = ("", "Any")


def _choice(*choices: tuple[str, Any], label: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(choices=choices, required=False, label=label)


class Filters(forms.Form):
    """A filter's name and value are those of a set that the review job stored."""

    label = forms.CharField(required=False, max_length=200)
    preposition = _choice()
    annotator = forms.CharField(
        required=False, max_length=100, widget=forms.TextInput({"placeholder": "Anyone"})
    )
    disagreement = _choice(
        _ANY, ("high", f"High ({DISPUTED} or more)"), ("some", "Some"), ("none", "None")
    )
    problem = _choice(
        ("", "Either way"),
        ("any", "Reported"),
        ("open", "Still open"),
        *Task.Problem.choices,
    )
    status = _choice(
        _ANY, ("answered", "Answered"), ("unanswered", "Unanswered"), *STATUSES.items()
    )
    order = _choice(("", "Most disputed"), ("imported", "As imported"))

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        words = [(word, word) for word in study.vocabulary.choices]
        self.fields["preposition"] = _choice(_ANY, *words)
        labels = [row["label"] for row in read_figures(study, "usage").get("top_labels", ())]
        if len(labels) < LABELS_ON_PAGES:  # else some are missing, and the label is typed
            named = sorted((study.phrasing.name(label), label) for label in labels)
            choices = [_ANY, *((label, name) for name, label in named)]
            self.fields["label"].widget = forms.Select(choices=choices)

    @property
    def sets(self) -> list[str]:
        chosen = self.cleaned_data
        return [f"{name}:{value}" for name, value in chosen.items() if value and name != "order"]


@study_page(Role.READER)
def gallery(request: StudyRequest) -> HttpResponse:
    study, freshness = request.study, freshness_for(request)
    filters = Filters(request.GET, study)
    context: dict[str, Any] = {"filters": filters}
    if filters.is_valid():
        by_dispute = not filters.cleaned_data["order"]
        found: Any = find_pairs(study, freshness, filters.sets, by_dispute=by_dispute)
        page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
        name = filters.cleaned_data["annotator"]
        sheets = sheets_for(study, list(page))
        context |= {"page": page, "sheets": [(sheet, sheet.answer_of(name)) for sheet in sheets]}
    return render_review(request, "gallery", freshness, context)
