"""Where a participant goes when their visit ends."""

from enum import StrEnum
from urllib.parse import quote

from annotator.models import Study


class Outcome(StrEnum):
    COMPLETED = "completed"
    NO_CONSENT = "no_consent"
    SCREENED_OUT = "screened_out"
    NO_WORK = "no_work"


def exit_for(study: Study, outcome: Outcome, external_id: str) -> dict[str, str]:
    """``outcome``, with ``completion_url`` and ``completion_code`` where the study has them."""
    completed = (study.completion_url, study.completion_code)
    no_work = (study.no_work_url, study.no_work_code)
    url, code = {
        Outcome.COMPLETED: completed,
        Outcome.NO_CONSENT: (study.no_consent_url, study.no_consent_code),
        Outcome.SCREENED_OUT: (study.screened_out_url, study.screened_out_code),
        # Someone who came in good faith must not be left without a way back.
        Outcome.NO_WORK: no_work if any(no_work) else completed,
    }[outcome]
    way_out = {
        "outcome": outcome.value,
        "completion_url": url.replace("{id}", quote(external_id, safe="")),
        "completion_code": code,
    }
    return {name: value for name, value in way_out.items() if value}
