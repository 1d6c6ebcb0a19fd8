"""A reviewer's verdict on an annotator."""

from annotator.errors import NotFound
from annotator.models import Participant, Study
from annotator.services.queue import excluding
from annotator.services.refreshing import ask_for_figures
from predictor.errors import InputError

LONGEST_REASON = 500


def annotator_of(study: Study, **lookup: object) -> Participant:
    """Someone who has not withdrawn."""
    if person := study.participants.filter(withdrawn_at=None, **lookup).first():
        return person
    raise NotFound("This study has no such annotator.")


def set_excluded(participant: Participant, excluded: bool, reason: str = "") -> None:
    reason = " ".join(reason.split())
    if not excluded:
        excluding.include(participant)
    elif 1 <= len(reason) <= LONGEST_REASON and reason.isprintable():
        excluding.exclude(participant, reason=reason)
    else:
        raise InputError(
            f"Give the reason for the exclusion, in up to {LONGEST_REASON} characters."
        )
    ask_for_figures(participant.study)
