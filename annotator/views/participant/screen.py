"""The annotation screen, for a participant and as a researcher's preview."""

from functools import cache
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from annotator.markup import render_markdown
from annotator.models import Role, Study
from annotator.services.queue import serving
from annotator.views.base import StudyRequest, study_page
from annotator.views.participant import pages
from annotator.views.passes import remembered_pass
from predictor.bundled import STATIC


@gzip_page  # it repeats nothing from the request, so its size gives away nothing of the token
@never_cache
@require_safe
def annotate(request: HttpRequest, slug: str) -> HttpResponse:
    held = pages.visitor(request, slug)
    if held is None:
        return pages.render_message(request, None, "not_joined", 403)
    study = held.participant.study
    return _render_screen(
        request,
        study,
        participant=pages.storage_key(held.participant),
        token=remembered_pass(request, study.pk),
        next_url=reverse("api-next", args=[slug]),
        finish_url=reverse("api-finish", args=[slug]),
        withdraw_url=reverse("withdraw", args=[slug]) if held.is_first else None,
        queue=serving.next_tasks(held.participant_id),
    )


@study_page(Role.OWNER)
def preview(request: StudyRequest) -> HttpResponse:
    """Walks through consent, instructions and the first tasks. Nothing is recorded."""
    study = request.study
    step = request.GET.get("step") or ("consent" if study.consent else "instructions")
    if step == "consent":
        consent_html = render_markdown(study.consent)
        template = "participant/consent.html"
        return pages.render_page(request, template, study, preview=True, consent_html=consent_html)
    if step == "instructions":
        return pages.render_page(request, "participant/instructions.html", study, preview=True)
    queue = serving.preview_queue(study)
    if not queue["tasks"]:
        messages.warning(request, "There is nothing to preview yet: add photos with two objects.")
        return redirect(f"/studies/{study.slug}/setup/")
    return _render_screen(request, study, preview=True, queue=queue)


def _render_screen(request: HttpRequest, study: Study, **config: Any) -> HttpResponse:
    shared = {
        "language": study.language,
        "text": pages.interface_text(study)["scripts"],
        "groups": study.vocabulary.to_dict()["groups"],
        "ask_best": study.ask_best,
        "preview": False,
    }
    return pages.render_page(
        request, "annotate/screen.html", study, config=shared | config, modules=_modules()
    )


@cache
def _modules() -> list[str]:
    """Named in the page, so that the browser fetches them at once and not import by import."""
    files = [STATIC / "js" / "copy.js", *sorted((STATIC / "js" / "annotate").glob("*.js"))]
    return [file.relative_to(STATIC).as_posix() for file in files]
