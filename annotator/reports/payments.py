"""The table from which participants are paid."""

from collections.abc import Iterator
from datetime import datetime
from decimal import ROUND_CEILING, Decimal

from annotator.models import Study
from annotator.reports.participants import participants_of, work_of

COLUMNS = (
    *("participant_id", "annotator", "status", "answers", "active_minutes"),
    *("gold_right", "gold_answered", "excluded", "consent_version", "consented_at", "last_seen"),
)
_CENT = Decimal("0.01")


def payment_rows(study: Study, hourly_rate: Decimal | None = None) -> Iterator[list[object]]:
    """The header, then a row a participant. With a rate, ``amount`` pays their active time."""
    yield [*COLUMNS, *(() if hourly_rate is None else ("amount",))]
    for work in work_of(participants_of(study).order_by("pk")):
        person = work.participant
        row: list[object] = [
            *(person.external_id, person.pseudonym, work.status, person.answered),
            *(round(work.active_minutes, 1), work.gold_right, work.gold_answered),
            "yes" if person.excluded else "no",
            person.consent.version if person.consent else "",
            _time(person.joined_at if person.consent else None),
            _time(person.last_seen),
        ]
        if hourly_rate is not None:
            amount = hourly_rate * round(work.active_seconds) / 3600
            row.append(amount.quantize(_CENT, ROUND_CEILING))
        yield row


def _time(moment: datetime | None) -> str:
    return moment.isoformat(timespec="seconds") if moment else ""
