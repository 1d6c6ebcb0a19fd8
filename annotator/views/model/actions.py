"""The buttons of the model page."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect

from annotator.models import Role
from annotator.services import model_choice
from annotator.services.access import study_for
from annotator.views.base import StudyRequest, study_page
from predictor.errors import InputError


@study_page(Role.OWNER, methods=("POST",))
def change_model(request: StudyRequest) -> HttpResponseBase:
    try:
        if done := _act(request):
            messages.success(request, done)
    except InputError as error:
        messages.error(request, str(error))
    return redirect("model", request.study.slug)


def _act(request: StudyRequest) -> str | None:
    study = request.study
    match request.POST.dict():
        case {"retrain": _}:
            model_choice.retrain(study)
            return None  # the page shows the run itself
        case {"kind": str(kind)}:
            model_choice.pin_kind(study, kind)
            return f"From now on this study trains {kind}."
        case {"version": str(number)} if number.isdecimal() and len(number) < 10:
            model_choice.use_version(study, int(number))
            return f"Version {number} is in use."
        case {"resume": _}:
            model_choice.resume(study)
            return "Better versions will be put in use again."
        case {"lender": str(slug)} if slug.isprintable():
            lender, _ = study_for(request.user, slug)
            return f"{model_choice.borrow(study, lender)} is borrowed from {lender.title}."
    raise InputError("That is not something this page can do.")
