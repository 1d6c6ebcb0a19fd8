"""How participants come in, and where they go afterwards."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.models import Role, Study
from annotator.services.studies import replace_join_key
from annotator.services.studies.platforms import EXITS, entry_url
from annotator.views.base import StudyRequest, study_page
from annotator.views.people.base import posted
from annotator.views.setup.base import save_or_show
from annotator.views.setup.settings_form import SettingsForm, choice, text

_EXITS = {
    "completion": ("Completed", "Shown once all their answers are saved."),
    "no_consent": ("No consent", "They declined, and nothing was stored about them."),
    "screened_out": ("Screened out", "They did not pass the practice."),
    "no_work": ("No work left", "Others had done it all. If empty, they leave as completed."),
}
_VERBATIM = {"dir": "ltr", "autocapitalize": "none", "spellcheck": "false"}


class RecruitingForm(SettingsForm):
    entry = choice(
        "Who may take part?",
        {"link": "Anyone with the study’s link", "invitation": "Only people with a personal link"},
    )
    platform = choice(
        "Recruiting platform", {"": "None, or another", **dict(Study.Platform.choices)}
    )
    id_parameter = text(
        "Name of the id in the link",
        "If another platform adds each person’s id to the link, as in ?worker=123, give the "
        "name: worker. Empty lets people in without an id.",
        **{"class": "short", **_VERBATIM},
    )

    def __init__(self, study: Study, data: Any = None) -> None:
        exits = {}
        for name in EXITS:
            exits[f"{name}_code"] = text("Code", **_VERBATIM)
            exits[f"{name}_url"] = text("Address to send them to", inputmode="url", **_VERBATIM)
        self.base_fields = self.base_fields | exits  # type: ignore[misc]
        super().__init__(study, data)

    def exits(self) -> list[tuple[Any, ...]]:
        return [(*_EXITS[name], self[f"{name}_code"], self[f"{name}_url"]) for name in EXITS]


@study_page(Role.OWNER, methods=("GET", "POST"))
def recruiting(request: StudyRequest) -> HttpResponse:
    form = RecruitingForm(request.study, posted(request))
    return save_or_show(request, "setup-recruiting", form, **link_context(request.study))


@study_page(Role.OWNER, methods=("POST",))
def new_key(request: StudyRequest) -> HttpResponse:
    replace_join_key(request.study)
    messages.success(request, "The link is new. Replace the old one wherever you have posted it.")
    return redirect("setup-recruiting", request.study.slug)


def link_context(study: Study) -> dict[str, Any]:
    """For setup/parts/entry_link.html."""
    host = urlsplit(study.join_url).hostname
    return {"entry_url": entry_url(study), "is_local": host in ("localhost", "127.0.0.1", "::1")}
