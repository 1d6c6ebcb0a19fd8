"""Letting a participant into a study."""

import re
import secrets
from urllib.parse import unquote

from django.db.models import F

from annotator.database import writing
from annotator.errors import Conflict, NotAllowed
from annotator.models import Ledger, Participant, Pass, Study
from annotator.models.secrets import digest, new_secret
from annotator.models.studies import ConsentText
from annotator.services.queue.places import lock_ledger
from predictor.errors import InputError

MAX_ID_LENGTH = 200
# What a platform leaves in the link when it has not filled in the id: {{%PID%}}, %CODE%, [id].
_PLACEHOLDER = re.compile(r"[{}<>]|^%.*%$|^\[.*\]$|\ufffd")


class MissingId(InputError):
    """The study needs a platform's participant id, and the link held none that is usable."""


def study_with_key(slug: str, key: str) -> Study:
    study = Study.objects.filter(slug=slug).first()
    if study is None or not secrets.compare_digest(digest(key), digest(study.join_key)):
        raise NotAllowed("This link is not valid. Ask the researchers for the current one.")
    if study.entry == Study.Entry.INVITATION:
        raise NotAllowed("This study is by personal invitation only.")
    return study


def checked_id(study: Study, external_id: str) -> str:
    external_id = external_id.strip()
    # A link that was passed on may have been encoded twice.
    if any(map(_PLACEHOLDER.search, (external_id, unquote(external_id, errors="ignore")))):
        raise MissingId("The participant id in the link is an unfilled placeholder.")
    if study.id_parameter and not external_id:
        raise MissingId(
            f"This study needs a participant id ({study.id_parameter}); none was given."
        )
    if len(external_id) > MAX_ID_LENGTH or not external_id.isprintable():
        raise MissingId(f"A participant id is at most {MAX_ID_LENGTH} printable characters.")
    return external_id


def check_open(study: Study) -> None:
    reasons: dict[str, str] = {
        Study.State.DRAFT: "This study has not opened yet.",
        Study.State.PAUSED: "This study is paused. Please try again later.",
        Study.State.CLOSED: "This study is closed.",
    }
    if study.state != Study.State.OPEN:
        raise Conflict(reasons[study.state])


def join(study: Study, *, consent: bool, external_id: str = "") -> str:
    """A token for a new participant, or for the one who has this id already."""
    if not consent:
        raise InputError("Taking part needs consent.")
    external_id = checked_id(study, external_id)
    with writing():
        lock_ledger(study.pk)
        known = study.participants.filter(external_id=external_id).first() if external_id else None
        return issue_pass(known or new_participant(study, external_id), is_first=known is None)


def new_participant(study: Study, external_id: str = "", *, simulated: bool = False) -> Participant:
    """Someone who has just agreed to the study's consent text."""
    check_open(study)
    with writing():
        return Participant.objects.create(
            study=study,
            pseudonym=_next_pseudonym(study),
            external_id=external_id,
            simulated=simulated,
            consent=_current_consent(study),
        )


def issue_pass(participant: Participant, *, is_first: bool) -> str:
    token = new_secret()
    Pass.objects.create(participant=participant, digest=digest(token), is_first=is_first)
    return token


def _next_pseudonym(study: Study) -> str:
    ledger = Ledger.objects.filter(pk=study.pk)
    while True:  # imported answers bring pseudonyms of their own
        ledger.update(participant_count=F("participant_count") + 1)
        pseudonym = f"a{ledger.get().participant_count}"
        if not study.participants.filter(pseudonym=pseudonym).exists():
            return pseudonym


def _current_consent(study: Study) -> ConsentText:
    last = study.consent_texts.order_by("version").last()
    if last and last.text == study.consent:
        return last
    return study.consent_texts.create(version=last.version + 1 if last else 1, text=study.consent)
