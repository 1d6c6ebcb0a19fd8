"""Where a participant stands, loaded and locked for the length of one request."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from django.db import connection
from django.utils import timezone

from annotator.database import for_update, lookups_only, run_prepared, writing
from annotator.models import Study
from annotator.services.queue.cards import Card, open_cards

_KEPT = (
    "stage",
    "outcome",
    "answered",
    "pairs_held",
    "edits",
    "fresh_cursor",
    "returned_cursor",
)
_LOAD = f"""
    SELECT {{lookups_only}}, s.id, s.revision, l.pair_count,
           p.excluded, p.external_id, p.last_seen, {", ".join(f"p.{name}" for name in _KEPT)}
    FROM annotator_participant p
    JOIN annotator_study s ON s.id = p.study_id
    JOIN annotator_ledger l ON l.study_id = p.study_id
    WHERE p.id = %s{{lock}}"""
_SAVE = f"""
    UPDATE annotator_participant
    SET {", ".join(f"{name} = %s" for name in _KEPT)}, last_seen = %s, reserved_until = %s
    WHERE id = %s"""


@dataclass(slots=True)
class Standing:
    id: int
    study: Study
    study_pairs: int
    excluded: bool
    external_id: str
    last_seen: datetime | None
    stage: str
    outcome: str
    answered: int
    pairs_held: int
    edits: int
    fresh_cursor: int
    returned_cursor: int
    cards: list[Card] = field(default_factory=list)  # open tasks, the current one first
    now: datetime = field(default_factory=timezone.now)

    @property
    def stored_now(self) -> Any:
        return connection.ops.adapt_datetimefield_value(self.now)

    @property
    def seconds_away(self) -> float | None:
        if self.last_seen is None:
            return None
        return max(0.0, (self.now - self.last_seen.replace(tzinfo=UTC)).total_seconds())

    @property
    def pairs_allowed(self) -> int | None:
        """How many more unordered pairs they may take; None for no limit."""
        limit = self.study.pairs_per_participant
        return None if limit is None else max(0, limit - self.pairs_held)


@contextmanager
def locked(participant_id: int, *, present: bool = True) -> Iterator[Standing]:
    """One transaction on a participant. ``present`` says that the request is their own."""
    with writing():
        sql = _LOAD.format(lookups_only=lookups_only(), lock=for_update("p"))
        [(_, study_id, revision, *columns)] = run_prepared(sql, [participant_id])
        standing = Standing(participant_id, _study(study_id, revision), *columns)
        standing.cards = open_cards(study_id, participant_id)
        yield standing
        _save(standing, standing.now if present else standing.last_seen)


def _save(standing: Standing, seen: datetime | None) -> None:
    seen = seen and seen.replace(tzinfo=UTC)
    lease = timedelta(minutes=standing.study.reservation_minutes)
    until = seen + lease if seen and standing.cards else None
    times = map(connection.ops.adapt_datetimefield_value, (seen, until))
    run_prepared(_SAVE, [*(getattr(standing, name) for name in _KEPT), *times, standing.id])


@lru_cache(maxsize=256)
def _study(study_id: int, revision: str) -> Study:
    return Study.objects.get(pk=study_id)
