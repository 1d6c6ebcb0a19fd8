"""Recruiting platforms: the link that each is given, and the addresses that lead back to it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, quote, urlsplit

from annotator.models import Study
from predictor.errors import InputError

EXITS = ("completion", "no_consent", "screened_out", "no_work")
_PROLIFIC_EXIT = "https://app.prolific.com/submissions/complete?cc="
_SONA_BLANK = re.compile(r"([?&]survey_code=)[^&#]*")


class Preset(NamedTuple):
    id_parameter: str
    query: str  # with the placeholders that the platform fills in


PRESETS: dict[str, Preset] = {
    Study.Platform.PROLIFIC: Preset(
        "PROLIFIC_PID",
        "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
    ),
    Study.Platform.SONA: Preset("id", "?id=%SURVEY_CODE%"),
    Study.Platform.CONNECT: Preset("participantId", ""),  # Connect appends it
}


def entry_url(study: Study) -> str:
    """What to paste into the platform, or to hand out."""
    if study.platform:
        return study.join_url + PRESETS[study.platform].query
    return study.join_url + (f"?{study.id_parameter}={{id}}" if study.id_parameter else "")


def checked_exit_url(url: str) -> str:
    if not url:
        return url
    url = _SONA_BLANK.sub(r"\1{id}", url)  # SONA prints XXXX where the id belongs
    url = re.sub("%7Bid%7D", "{id}", url, flags=re.IGNORECASE)  # as an address bar copies it
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or not url.isprintable() or re.search(r'[\s\\<>"]', url):
        raise InputError("Give a whole web address that starts with https:// or http://.")
    if "{" in parts.netloc or re.search("[{}]", url.replace("{id}", "")):
        raise InputError("Only {id} is filled in, and only after the host's name.")
    return url


def follow_platform(study: Study, before: Study) -> None:
    """Fill in what follows from the platform, so that nothing has to be typed twice."""
    if study.platform != before.platform and study.id_parameter == before.id_parameter:
        study.id_parameter = PRESETS[study.platform].id_parameter if study.platform else ""
    if study.platform and study.id_parameter != PRESETS[study.platform].id_parameter:
        study.platform = ""
    if study.platform == Study.Platform.PROLIFIC:
        for name in EXITS:
            _match_prolific_exit(study, before, f"{name}_url", f"{name}_code")
    elif study.platform and before.platform == Study.Platform.PROLIFIC:
        _drop_prolific_exits(study, before)


def _drop_prolific_exits(study: Study, before: Study) -> None:
    """Another platform's people must not be sent to Prolific, or be given its codes."""
    for field in (f"{name}_{part}" for name in EXITS for part in ("url", "code")):
        if getattr(study, field) == getattr(before, field):
            setattr(study, field, "")


def _match_prolific_exit(study: Study, before: Study, url_field: str, code_field: str) -> None:
    """Prolific's address holds the code, so whichever of the two was given yields the other."""
    url, code = getattr(study, url_field), getattr(study, code_field)
    old_url, old_code = getattr(before, url_field), getattr(before, code_field)
    if url != old_url and url:
        if code == old_code and (codes := parse_qs(urlsplit(url).query).get("cc")):
            setattr(study, code_field, codes[0][:100])
    elif (code != old_code or study.platform != before.platform) and (not url or "cc=" in url):
        if code:
            setattr(study, url_field, _PROLIFIC_EXIT + quote(code, safe=""))
        elif old_code:
            setattr(study, url_field, "")
