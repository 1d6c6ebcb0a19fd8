"""Making and revoking participants' personal links. Their names are treated as platform ids."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize

from annotator.attachments import csv_download
from annotator.database import writing
from annotator.models import Role, Study
from annotator.models.invitations import PersonalLink
from annotator.services.joining import MissingId
from annotator.services.personal_links import make_links
from annotator.views.base import StudyRequest, render_study, study_page
from annotator.views.people.base import posted
from predictor.errors import InputError
from predictor.formats.tables import guarded_csv

PAGE_SIZE = 50


class NamesForm(forms.Form):
    names = forms.CharField(
        label="Whom do you invite?",
        help_text="One name, student number or e-mail address a line. Only owners see them.",
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
    )

    def clean_names(self) -> list[str]:
        # Mail programs copy an address as "Ann <ann@example.org>", and spreadsheets add tabs.
        text = self.cleaned_data["names"].translate(str.maketrans("<>", "()"))
        return [" ".join(line.split()) for line in text.splitlines()]


@study_page(Role.OWNER, methods=("GET", "POST"))
def links(request: StudyRequest) -> HttpResponse:
    study, form = request.study, NamesForm(posted(request))
    if form.is_valid():
        try:
            count = len(make_links(study, form.cleaned_data["names"]))
        except MissingId:
            form.add_error("names", "A name has at most 200 characters, and no [ ], { } or % %.")
        except InputError as error:
            form.add_error("names", str(error))
        else:
            messages.success(request, f"{count:,} link{pluralize(count)} ready to send.")
            return redirect("personal-links", study.slug)
    page = Paginator(_links(study), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page}
    return render_study(request, "setup/links.html", context, 400 if form.errors else 200)


@study_page(Role.OWNER)
def table(request: StudyRequest) -> HttpResponse:
    study = request.study
    rows = [(link.name, link.url, "yes" if link.participant else "no") for link in _links(study)]
    return csv_download(f"{study.slug}-links.csv", guarded_csv([("name", "link", "used"), *rows]))


@study_page(Role.OWNER, methods=("POST",))
def revoke(request: StudyRequest, link_id: int) -> HttpResponse:
    link = get_object_or_404(request.study.personal_links, pk=link_id)
    with writing():
        link.delete()
    messages.success(request, "The link no longer works. Answers given through it stay.")
    return redirect("personal-links", request.study.slug)


def _links(study: Study) -> QuerySet[PersonalLink]:
    usable = study.personal_links.filter(participant__withdrawn_at=None)
    return usable.select_related("participant").order_by("pk")
