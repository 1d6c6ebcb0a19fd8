"""How far a study has come, and how fast it is going."""

from datetime import UTC, datetime

import numpy as np
from django.db.models import Count, TextField
from django.db.models.functions import Cast, Substr

from annotator.models import Study
from annotator.reports.measuring.layout import Layout
from annotator.reports.review.stored import Json
from predictor.agreement.arrays import Ints
from predictor.agreement.table import AnswerTable

_POINTS = 120
_MINUTE = 60
_PACE_WINDOW = 15 * _MINUTE
_BREAK = 120  # a longer answer was a break, and says nothing about the work left


def progress_of(study: Study, table: AnswerTable, layout: Layout, answers: Ints) -> Json:
    """``answers`` has the number of counted answers to each pair."""
    counted = table.counted()
    left = int(np.maximum(layout.wanted - answers, 0).sum())
    seconds = counted.seconds[counted.seconds < _BREAK]
    minutes, live = _answers_by_minute(study)
    return {
        "answers": len(counted),
        "answers_left": left,
        "pairs": len(layout.ids),
        "pairs_in_use": int(np.count_nonzero(layout.wanted)),
        "pairs_complete": int(np.count_nonzero((answers >= layout.wanted) & (layout.wanted > 0))),
        "work_seconds_left": round(left * float(seconds.mean())) if len(seconds) else None,
        "answers_a_minute": _pace(live),
        "last_minute": _moment(max(live)) if live else None,
        "timeline": _timeline(minutes, len(counted)),
    }


def _answers_by_minute(study: Study) -> tuple[dict[int, int], dict[int, int]]:
    """All answers; and those given here, since an import says nothing about the pace."""
    # Cut as text, since on SQLite Django's own truncation calls Python for every row.
    minute = Substr(Cast("answered_at", TextField()), 1, len("2000-01-01 00:00"))
    rows = study.tasks.counted().exclude(answered_at=None).values_list(minute)
    minutes, live = {}, {}
    for text, count, with_pass in rows.annotate(Count("pk"), Count("pass_number")):
        start = int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())
        minutes[start] = count
        if with_pass:
            live[start] = with_pass
    return minutes, live


def _pace(minutes: dict[int, int]) -> float | None:
    """Over the last quarter of an hour in which anyone answered."""
    last = max(minutes, default=0)
    recent = [start for start in minutes if start > last - _PACE_WINDOW]
    if not recent:
        return None
    seconds = min(last + _MINUTE, datetime.now(UTC).timestamp()) - min(recent)
    return round(sum(minutes[start] for start in recent) * _MINUTE / max(seconds, _MINUTE), 2)


def _timeline(minutes: dict[int, int], total: int) -> list[Json]:
    """The running total at even steps. Answers without a time count from the start."""
    if not minutes:
        return []
    starts = np.array(sorted(minutes))
    totals = np.cumsum([0, *(minutes[start] for start in starts.tolist())])
    totals += max(total - totals[-1], 0)
    steps = np.linspace(starts[0], starts[-1] + _MINUTE, _POINTS) // _MINUTE * _MINUTE
    return [
        {"time": _moment(step), "answers": int(totals[np.searchsorted(starts, step)])}
        for step in np.unique(steps).tolist()
    ]


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()
