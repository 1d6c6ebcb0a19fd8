"""The way in: a study's link or a personal one, consent, and the instructions."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from annotator.addresses import address_of
from annotator.errors import NotAllowed, TooMany, http_status
from annotator.markup import render_markdown
from annotator.models import Study
from annotator.models.secrets import digest
from annotator.services import joining, limits, personal_links
from annotator.services.queue.exits import Outcome, exit_for
from annotator.views.participant.pages import render_message, render_page, visitor
from annotator.views.passes import remember_pass


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    held = visitor(request, slug)
    # Before the key is checked: replacing it keeps newcomers out, not those who are in.
    if held and _claimed_id(request, held.participant.study) in ("", held.participant.external_id):
        return redirect("annotate", slug)
    try:
        with limits.counting_wrong_keys(address_of(request)):
            study = joining.study_with_key(slug, key)
    except (NotAllowed, TooMany) as refusal:
        return render_message(request, None, "invalid_link", http_status(refusal))

    claimed = _claimed_id(request, study)
    try:
        external_id = joining.checked_id(study, claimed)
    except joining.MissingId:
        problem = "unfilled_id" if claimed else "missing_id"
        return render_message(request, study, problem, 400, parameter=study.id_parameter)
    enter = partial(joining.join, study, consent=True, external_id=external_id)
    return _ask_consent(request, study, external_id, enter)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invited(request: HttpRequest, key: str) -> HttpResponse:
    try:
        with limits.counting_wrong_keys(address_of(request)):
            link = personal_links.link_with_key(key)
    except (NotAllowed, TooMany) as refusal:
        return render_message(request, None, "invalid_link", http_status(refusal))
    held = visitor(request, link.study.slug)
    if held and held.participant == link.participant:
        return redirect("annotate", link.study.slug)
    return _ask_consent(request, link.study, link.name, partial(personal_links.accept, link))


@never_cache
@require_safe
def instructions(request: HttpRequest, slug: str) -> HttpResponse:
    if held := visitor(request, slug):
        return render_page(request, "participant/instructions.html", held.participant.study)
    return render_message(request, None, "not_joined", 403)


def _claimed_id(request: HttpRequest, study: Study) -> str:
    return request.GET.get(study.id_parameter, "").strip() if study.id_parameter else ""


def _ask_consent(
    request: HttpRequest, study: Study, external_id: str, enter: Callable[[], str]
) -> HttpResponse:
    # Somebody who has joined before is let back into a closed study, to get their exit.
    if study.state != Study.State.OPEN and not (
        external_id and study.participants.filter(external_id=external_id).exists()
    ):
        return _turn_away(request, study, external_id)

    reply = request.POST.get("consent")
    wording = digest(study.consent)
    if reply == "no":
        return _see_out(request, study, "no_consent", Outcome.NO_CONSENT, external_id)
    if reply == "yes" and request.POST.get("wording") == wording:
        return _admit(request, study, enter)
    return render_page(
        request,
        "participant/consent.html" if study.consent else "participant/instructions.html",
        study,
        consent_html=render_markdown(study.consent),
        wording=wording,
        # What is recorded must be the text that they read.
        reworded=reply == "yes",
    )


def _admit(request: HttpRequest, study: Study, enter: Callable[[], str]) -> HttpResponse:
    try:
        limits.count_join(study, address_of(request))
        token = enter()
    except TooMany:
        return render_message(request, study, "too_many", 429)
    except NotAllowed:
        return render_message(request, study, "invalid_link", 403)
    response = redirect("instructions" if study.consent else "annotate", study.slug)
    remember_pass(response, study.pk, token)
    return response


def _turn_away(request: HttpRequest, study: Study, external_id: str) -> HttpResponse:
    name = f"study_{study.state}"
    # Not by way of the completion code: anybody who has the link could collect it here.
    if study.state == Study.State.CLOSED and (study.no_work_url or study.no_work_code):
        return _see_out(request, study, name, Outcome.NO_WORK, external_id)
    return render_message(request, study, name)


def _see_out(
    request: HttpRequest, study: Study, name: str, outcome: Outcome, external_id: str
) -> HttpResponse:
    way_out = exit_for(study, outcome, external_id)
    code, url = way_out.get("completion_code"), way_out.get("completion_url")
    if url and not code and request.method == "POST":
        return HttpResponseRedirect(url)
    return render_message(request, study, name, code=code, url=url)
