"""The Data page: downloads and releases."""

from dataclasses import asdict

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from annotator.errors import TooMany, http_status
from annotator.links import absolute_url
from annotator.models import Job, Role
from annotator.reports.exports.downloads import export_response, release_response
from annotator.reports.releases.details import LICENCES, Details
from annotator.reports.releases.edition import Edition
from annotator.services import releases
from annotator.views.base import StudyRequest, render_study, study_page
from annotator.views.data.forms import DownloadForm, ReleaseForm
from predictor.errors import InputError


@study_page(Role.READER)
def data(request: StudyRequest) -> HttpResponse:
    return _page(request)


@study_page(Role.READER)
def download(request: StudyRequest) -> HttpResponseBase:
    form = DownloadForm(request.GET)
    if not form.is_valid():
        return _page(request, download_form=form, status=400)
    try:
        return export_response(request.study, form.cleaned_data["format"], form.selection())
    except TooMany as error:
        form.add_error(None, str(error))
        return _page(request, download_form=form, status=429)


@study_page(Role.OWNER, methods=("POST",))
def make_release(request: StudyRequest) -> HttpResponse:
    form, status = ReleaseForm(request.POST), 400
    if form.is_valid():
        try:
            releases.queue_release(request.study, Details.from_dict(form.cleaned_data))
            return _back(request)
        except InputError as error:
            form.add_error(None, str(error))
            status = http_status(error)
    return _page(request, release_form=form, status=status)


@study_page(Role.READER)
def release_zip(request: StudyRequest, number: int) -> HttpResponseBase:
    try:
        return release_response(releases.available_release(request.study, number))
    except TooMany as error:
        messages.error(request, str(error))
        return _back(request)


@study_page(Role.OWNER, methods=("GET", "POST"))
def retract(request: StudyRequest, number: int) -> HttpResponse:
    release = releases.available_release(request.study, number)
    if request.method != "POST":
        return render_study(request, "data/retract.html", {"release": release})
    releases.retract(release)
    messages.success(request, f"{release} is retracted.")
    return _back(request)


def _back(request: StudyRequest) -> HttpResponse:
    return redirect("data", request.study.slug)


def _page(
    request: StudyRequest,
    *,
    download_form: DownloadForm | None = None,
    release_form: ReleaseForm | None = None,
    status: int = 200,
) -> HttpResponse:
    study = request.study
    job = study.jobs.filter(kind=Job.Kind.RELEASE).order_by("pk").last()
    made = list(study.releases.order_by("-number"))
    if job and made and not job.is_pending and job.created_at < made[0].created_at:
        job = None  # old news
    shown = [
        (release, Edition(study, release.number, release.created_at, details))
        for release in made
        for details in [Details.from_dict(release.details)]
    ]
    is_failed = job is not None and job.state == Job.State.FAILED
    last = Details.from_dict(job.arguments) if job and is_failed else releases.next_details(study)
    initial = asdict(last) | {"creators": "\n".join(last.creators)}
    if last.licence in LICENCES:
        initial["licence"] = last.terms.name
    context = {
        "download_form": download_form or DownloadForm(),
        "release_form": release_form or ReleaseForm(initial=initial),
        "releases": shown,
        "next_number": len(made) + 1,
        "last": last,
        "job": job,
        "has_answers": releases.has_results(study),
        "licences": LICENCES.values(),
        "export_url": absolute_url(reverse("api-export-jsonl", args=[study.slug])),
    }
    return render_study(request, "data/data.html", context, status)
