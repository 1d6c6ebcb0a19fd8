"""What the set-up pages share."""

from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from annotator.views.base import StudyRequest, Tab, render_study
from annotator.views.setup.settings_form import SettingsForm

_SECTIONS = {
    "setup": "Checklist",
    "setup-upload": "Add photos",
    "setup-design": "Words and sentence",
    "setup-texts": "Consent and instructions",
    "setup-work": "Work and checks",
    "setup-recruiting": "Recruiting",
    "preview": "Preview",
    "setup-team": "Team",
    "setup-copy": "Copy or delete",
}


def render_setup(
    request: StudyRequest, section: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    sections = [
        Tab(label, reverse(name, args=[request.study.slug]), name == section)
        for name, label in _SECTIONS.items()
    ]
    template = f"setup/{section.removeprefix('setup-')}.html"
    following = next((after for this, after in pairwise(sections) if this.current), None)
    shared = {"sections": sections, "heading": _SECTIONS[section], "following": following}
    return render_study(request, template, shared | context, status)


def save_or_show(
    request: StudyRequest, section: str, form: SettingsForm, **context: Any
) -> HttpResponse:
    remarks: list[str] = []
    if form.is_bound and form.save(remarks.append):
        messages.success(request, " ".join(["Saved.", *remarks]))
        return redirect(section, request.study.slug)
    return render_setup(request, section, {"form": form, **context}, 400 if form.is_bound else 200)
