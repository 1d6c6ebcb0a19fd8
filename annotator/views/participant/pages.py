"""What a participant's pages share: their language, and who is visiting."""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from annotator.markup import render_markdown
from annotator.models import Participant, Pass, Study
from annotator.models.secrets import digest
from annotator.views.passes import remembered_pass
from predictor.bundled import FIXTURES


@cache
def _translations() -> dict[str, dict[str, Any]]:
    files = (FIXTURES / "interface").glob("*.json")
    return {file.stem: json.loads(file.read_bytes()) for file in files}


def interface_text(study: Study | None) -> dict[str, Any]:
    """In the study's language where there is a translation, and otherwise in English."""
    language = study.language.split("-")[0] if study else "en"
    return _translations().get(language) or _translations()["en"]


def render_page(
    request: HttpRequest, template: str, study: Study | None, status: int = 200, **context: Any
) -> HttpResponse:
    shared = {
        "study": study,
        "text": interface_text(study),
        "instructions_html": render_markdown(study.instructions) if study else "",
    }
    return render(request, template, shared | context, status=status)


def render_message(
    request: HttpRequest, study: Study | None, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    """A page that says the interface text's ``<name>_title`` and ``<name>_text``."""
    text = interface_text(study)
    context |= {"title": text[f"{name}_title"], "message": text[f"{name}_text"]}
    return render_page(request, "participant/message.html", study, status, **context)


def visitor(request: HttpRequest, slug: str) -> Pass | None:
    """The pass that this browser holds for the study."""
    study_id = Study.objects.filter(slug=slug).values_list("pk", flat=True).first()
    token = remembered_pass(request, study_id) if study_id else ""
    passes = Pass.objects.select_related("participant__study")
    return passes.filter(digest=digest(token), participant__study=study_id).first()


def storage_key(participant: Participant) -> str:
    """Names the participant's corner of localStorage; unique even where ids start over."""
    identity = f"{participant.pk} {participant.joined_at.isoformat()}"
    return salted_hmac("participant-storage", identity).hexdigest()[:16]
