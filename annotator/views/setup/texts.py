"""The title, the consent form and the instructions."""

from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from annotator.markup import render_markdown
from annotator.models import Role, Study
from annotator.services.studies import SettingsError
from annotator.services.studies.drafting import draft_of
from annotator.views.base import StudyRequest, study_page
from annotator.views.people.base import posted
from annotator.views.setup.base import save_or_show
from annotator.views.setup.settings_form import SettingsForm, lines, text
from predictor.bundled import FIXTURES


class TextsForm(SettingsForm):
    title = text("Title", "Annotators see it too.")
    consent = lines(
        "Consent form",
        "Say who you are, what is recorded, that answers may be published under a pseudonym, "
        "and how to withdraw. Write **bold**, # Heading, - list item and [link](https://…).",
        rows=12,
    )
    instructions = lines(
        "Instructions",
        "Leave this empty for Locative’s own short instructions. Help with the keys is added.",
        rows=8,
    )


@study_page(Role.OWNER, methods=("GET", "POST"))
def texts(request: StudyRequest) -> HttpResponse:
    study = request.study
    offers_outline = "outline" in request.GET and not study.consent
    proposal = draft_of(study, {"consent": _outline(study)}) if offers_outline else None
    form = TextsForm(study, posted(request), proposal=proposal)
    if "preview" not in request.POST:
        versions = study.consent_texts.annotate(people=Count("participant")).order_by("-version")
        rendered = _rendered(proposal or study)
        return save_or_show(request, "setup-texts", form, versions=versions, **rendered)
    try:
        context = _rendered(form.draft())
    except SettingsError as error:
        context = {"faults": error.faults.values()}
    return render(request, "setup/parts/rendered.html", context)


def _outline(study: Study) -> str:
    language = "fr" if study.phrasing.is_french else "en"
    return (FIXTURES / "consent" / f"{language}.md").read_text(encoding="utf-8")


def _rendered(study: Study) -> dict[str, Any]:
    return {
        "consent_html": render_markdown(study.consent),
        "instructions_html": render_markdown(study.instructions),
    }
