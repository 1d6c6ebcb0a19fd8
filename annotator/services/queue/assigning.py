"""Reserving pairs for a participant."""

import random
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from annotator.database import marks, run_prepared
from annotator.models import Participant, Study, Task
from annotator.services.queue import places
from annotator.services.queue.cards import PAIR_COLUMNS, PAIR_JOINS, Card
from annotator.services.queue.releasing import holds_couple
from annotator.services.queue.standing import Standing

MAX_PRACTICE_PAIRS = 20

# A candidate's columns: its position, its suggestions, then PAIR_COLUMNS.
Candidate = tuple[Any, ...]

_NEW_TO_THEM = """NOT EXISTS (
    SELECT 1 FROM annotator_task t
    WHERE t.participant_id = %s AND t.pair_id = p.id AND t.state <> 'released')"""
_CANDIDATES = f"""
    SELECT p.position, COALESCE(g.ranked, ''), {PAIR_COLUMNS}
    FROM (
        SELECT p.id, p.couple, p.position, p.image_id, p.subject_id, p.object_id
        FROM annotator_pair p WHERE p.study_id = %s AND {{condition}} LIMIT %s
    ) p {PAIR_JOINS}
    LEFT JOIN annotator_suggestion g ON g.pair_id = p.id"""
_IN_LANE = _CANDIDATES.format(
    condition=f"""p.returned = %s AND p.position > %s AND p.taken < p.wanted AND {_NEW_TO_THEM}
    ORDER BY p.position"""
)
_SET_ASIDE = _CANDIDATES.format(
    condition=f"NOT (p.role = 'work') AND p.role = %s AND {_NEW_TO_THEM} ORDER BY p.couple"
)
_TAKE = "UPDATE annotator_pair SET taken = taken + 1 WHERE id IN ({ids})"
_RESERVE = """
    INSERT INTO annotator_task (study_id, participant_id, pair_id, turn, kind, arm, suggestions)
    VALUES {rows}
    ON CONFLICT (participant_id, pair_id) DO UPDATE
    SET state = 'open', turn = excluded.turn, kind = excluded.kind
    RETURNING pair_id, id, arm, suggestions"""


def top_up(standing: Standing, ahead: int) -> None:
    """Reserve pairs until the participant holds ``ahead`` tasks, or no more are to be had."""
    if standing.stage == Participant.Stage.PRACTICE:
        _start_or_end_practice(standing)
    if standing.stage != Participant.Stage.WORKING:
        return
    while len(standing.cards) < ahead and standing.pairs_allowed != 0:
        couple, from_returned_lane = _next_in_queue(standing)
        if not couple:
            return
        # Gold comes only while there is real work, so it never outlasts the study.
        gold = _is_time_for_gold(standing) and _set_aside(standing, Task.Kind.GOLD, 1)
        if gold:
            _reserve(standing, gold[0], Task.Kind.GOLD)
            continue
        pair_ids = [candidate[2] for candidate in couple]
        run_prepared(_TAKE.format(ids=marks(couple)), pair_ids)
        _reserve(standing, couple, Task.Kind.WORK)
        if from_returned_lane:
            standing.returned_cursor = couple[0][0]
        else:
            standing.fresh_cursor = couple[0][0]


def _next_in_queue(standing: Standing) -> tuple[list[Candidate], bool]:
    """The open orders of the next couple. Returned work comes first, so it is soon finished."""
    last_returned = places.lock_ledger(standing.study.pk)
    if standing.returned_cursor < last_returned:
        if couple := _first_in_lane(standing, True, standing.returned_cursor):
            return couple, True
        standing.returned_cursor = last_returned
    return _first_in_lane(standing, False, standing.fresh_cursor), False


def _first_in_lane(standing: Standing, returned: bool, cursor: int) -> list[Candidate]:
    rows = run_prepared(_IN_LANE, [standing.study.pk, returned, cursor, standing.id, 2])
    return _couples(rows)[0] if rows else []


def _set_aside(standing: Standing, role: str, count: int) -> list[list[Candidate]]:
    return _couples(
        run_prepared(_SET_ASIDE, [standing.study.pk, role, standing.id, 2 * count]), by=3
    )


def _couples(rows: list[Candidate], by: int = 0) -> list[list[Candidate]]:
    key = itemgetter(by)
    return [list(orders) for _, orders in groupby(sorted(rows, key=key), key)]


def _is_time_for_gold(standing: Standing) -> bool:
    """Evenly spaced, from an offset of their own, so even a short shift gets its share."""
    share = standing.study.gold_share
    offset = standing.id * 0.618 % 1
    held = standing.pairs_held
    return int((held + 1) * share + offset) > int(held * share + offset)


def _start_or_end_practice(standing: Standing) -> None:
    if standing.cards:
        return
    for couple in _set_aside(standing, Task.Kind.PRACTICE, MAX_PRACTICE_PAIRS):
        _reserve(standing, couple, Task.Kind.PRACTICE)
    if standing.cards:
        return
    practice = Task.objects.filter(participant_id=standing.id, kind=Task.Kind.PRACTICE)
    results = list(practice.exclude(correct=None).values_list("correct", flat=True))
    passed = sum(map(bool, results)) >= standing.study.practice_pass_share * len(results) - 1e-9
    standing.stage = Participant.Stage.WORKING if passed else Participant.Stage.SCREENED_OUT


def _reserve(standing: Standing, couple: Sequence[Candidate], kind: str) -> None:
    """Make the tasks of one couple, its orders in random sequence."""
    study = standing.study
    if kind != Task.Kind.PRACTICE:
        standing.pairs_held += len(couple) == 2 or not holds_couple(standing, couple[0][3])
    assists = study.suggestions == Study.Suggestions.ON and kind != Task.Kind.PRACTICE
    arm = Task.Arm.CONTROL if random.random() < study.control_share else Task.Arm.ASSISTED
    first_turn = standing.cards[-1].turn + 1 if standing.cards else 0
    cards = [
        Card(0, turn, kind, arm, row[1], row[2:])
        if assists and row[1]
        else Card(0, turn, kind, Task.Arm.PLAIN, "", row[2:])
        for turn, row in enumerate(random.sample(couple, len(couple)), first_turn)
    ]
    rows = [
        (study.pk, standing.id, card.pair_id, card.turn, str(kind), str(card.arm), card.suggestions)
        for card in cards
    ]
    sql = _RESERVE.format(rows=", ".join(f"({marks(row)})" for row in rows))
    # A task that was theirs before keeps its suggestions: they may have seen them.
    stored = {
        row[0]: row[1:] for row in run_prepared(sql, [value for row in rows for value in row])
    }
    for card in cards:
        card.id, card.arm, card.suggestions = stored[card.pair_id]
    standing.cards += cards
