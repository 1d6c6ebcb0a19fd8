"""What is left to do, and opening, pausing and closing the study."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect

from annotator.models import Role, Study
from annotator.reports.workload import workload
from annotator.services.studies import SettingsError, change_study, tick_step
from annotator.views.base import StudyRequest, study_page
from annotator.views.setup.base import render_setup
from annotator.views.setup.recruiting import link_context
from annotator.views.setup.steps import TICKED_BY_HAND, steps_of

_NOW: dict[str, str] = {
    Study.State.OPEN: "The study is open. People with its link can take part.",
    Study.State.PAUSED: "The study is paused. Nobody new gets in, and those at work are told.",
    Study.State.CLOSED: "The study is closed. Those at work are shown their way out.",
}


@study_page(Role.OWNER)
def checklist(request: StudyRequest) -> HttpResponse:
    study = request.study
    load = workload(study)
    steps = steps_of(study, load)
    context = {"steps": steps, "left": sum(not step.done for step in steps), "load": load}
    return render_setup(request, "setup", context | link_context(study))


@study_page(Role.OWNER, methods=("POST",))
def set_state(request: StudyRequest) -> HttpResponse:
    state = request.POST.get("state", "")
    if state not in _NOW:
        return HttpResponseBadRequest("Choose open, paused or closed.")
    try:
        change_study(request.study, {"state": state})
    except SettingsError as error:
        messages.error(request, " ".join(error.faults.values()))
    else:
        messages.success(request, _NOW[state])
    return redirect("setup", request.study.slug)


@study_page(Role.OWNER, methods=("POST",))
def tick(request: StudyRequest) -> HttpResponse:
    step = request.POST.get("step", "")
    if step not in TICKED_BY_HAND:
        return HttpResponseBadRequest("There is no such step.")
    tick_step(request.study, step)
    return redirect("setup", request.study.slug)
