"""Copying a study, and deleting a false start."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.errors import Conflict
from annotator.models import Role
from annotator.services.copying import copy_study
from annotator.services.studies import delete_study
from annotator.views.base import StudyRequest, study_page
from annotator.views.people.base import posted
from annotator.views.setup.base import render_setup


class CopyForm(forms.Form):
    title = forms.CharField(label="Title of the copy", max_length=200)


@study_page(Role.OWNER, methods=("GET", "POST"))
def copy(request: StudyRequest) -> HttpResponse:
    study = request.study
    form = CopyForm(posted(request), initial={"title": f"{study.title[:190]} (copy)"})
    if form.is_valid():
        new = copy_study(study, owner=request.user, title=form.cleaned_data["title"])
        messages.success(request, "This is your copy. Its design is free to change.")
        return redirect("setup-upload", new.slug)
    context = {"copy": form, "has_participants": study.participants.exists()}
    return render_setup(request, "setup-copy", context, 400 if form.errors else 200)


@study_page(Role.OWNER, methods=("POST",))
def delete(request: StudyRequest) -> HttpResponse:
    study = request.study
    try:
        if request.POST.get("sure") != "yes":
            raise Conflict("Tick the box to confirm.")
        delete_study(study)
    except Conflict as error:
        messages.error(request, str(error))
        return redirect("setup-copy", study.slug)
    messages.success(request, f"“{study.title}” is deleted.")
    return redirect("home")
