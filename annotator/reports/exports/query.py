"""The one query behind every export: a row for each answer, or for a pair that has none."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import itemgetter

from django.db import connection

from annotator.database import is_sqlite, marks
from annotator.reports.exports.selection import Selection
from annotator.reports.exports.snapshot import Row, stream

PAIR, SUBJECT, OBJECT, ANSWER = slice(0, 8), slice(8, 15), slice(15, 22), slice(22, 29)

_ROWS = """
    SELECT p.id, i.name, i.width, i.height, p.final, p.extra, p.role = 'work',
        CASE WHEN p.final <> '' THEN (
            SELECT d.reviewer FROM annotator_decision d
            WHERE d.pair_id = p.id AND d.action = 'final' ORDER BY d.id DESC LIMIT 1) END,
        s.label, s.x0, s.y0, s.x1, s.y1, s.number, s.score,
        o.label, o.x0, o.y0, o.x1, o.y1, o.number, o.score,
        t.participant_id, t.prepositions, t.best, t.seconds, t.late, t.arm = 'control',
        CASE WHEN t.arm = 'assisted' THEN t.suggestions END
    FROM annotator_image i
    JOIN annotator_pair p ON p.image_id = i.id
    JOIN annotator_region s ON s.id = p.subject_id
    JOIN annotator_region o ON o.id = p.object_id
    LEFT JOIN annotator_task t ON t.pair_id = p.id AND t.state = 'answered' AND t.kind = 'work'
    WHERE p.role <> 'withdrawn' AND {among}
    ORDER BY i.name{by_code_point}, s.number, o.number"""
# Finding the ids first keeps a few answers in a large study quick.
_AMONG = """p.id IN (
    SELECT pair_id FROM annotator_task WHERE study_id = %s AND state = 'answered' AND {task}
    UNION ALL SELECT id FROM annotator_pair WHERE study_id = %s AND {pair})"""
_ANSWERED = _AMONG.format(task="kind = 'work'", pair="final <> ''")
_CHANGED = _AMONG.format(task="kind = 'work' AND changed_at >= %s", pair="changed_at >= %s")


def rows_by_pair(
    study_id: int, selection: Selection, pair_ids: Sequence[int] | None = None
) -> Iterator[tuple[int, Iterator[Row]]]:
    """In an order that depends on neither the database nor the history of imports."""
    parameters: Sequence[object]
    if pair_ids is not None:
        among, parameters = (
            f"p.id IN ({marks(pair_ids)}) AND +p.study_id = %s",
            [*pair_ids, study_id],
        )
    elif selection.since:
        since = connection.ops.adapt_datetimefield_value(selection.since)
        among, parameters = _CHANGED, [study_id, since, study_id, since]
    elif selection.all:
        among, parameters = "p.study_id = %s", [study_id]
    else:
        among, parameters = _ANSWERED, [study_id, study_id]
    sql = _ROWS.format(among=among, by_code_point="" if is_sqlite() else ' COLLATE "C"')
    return groupby(chain.from_iterable(stream(sql, parameters)), itemgetter(0))
