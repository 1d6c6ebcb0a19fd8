"""The queue that a participant is sent: work, wait or done."""

from typing import Any

from annotator.database import run
from annotator.errors import Conflict
from annotator.models import Participant, Study
from annotator.services.queue.assigning import top_up
from annotator.services.queue.cards import PAIR_COLUMNS, PAIR_JOINS, Card, show_card
from annotator.services.queue.exits import Outcome, exit_for
from annotator.services.queue.releasing import release, release_expired
from annotator.services.queue.standing import Standing, locked

Queue = dict[str, Any]

# Enough that the next photo is always loaded, and few enough that nobody hoards.
TASKS_AHEAD = 3
MAX_TASKS_AHEAD = 12
PREVIEW_TASKS = 40

_RESERVED_BY_OTHERS = """
    SELECT 1 FROM annotator_task o
    WHERE o.study_id = %s AND o.state = 'open' AND o.kind = 'work' AND NOT EXISTS (
        SELECT 1 FROM annotator_task t
        WHERE t.participant_id = %s AND t.pair_id = o.pair_id AND t.state <> 'released')
    LIMIT 1"""


def next_tasks(participant_id: int, *, ahead: int = TASKS_AHEAD) -> Queue:
    with locked(participant_id) as standing:
        state = refill(standing, ahead)
    if state == "wait" and release_expired(standing.study.pk):
        with locked(participant_id) as standing:
            state = refill(standing, ahead)
    return show_queue(standing, state)


def finish(participant_id: int) -> Queue:
    """End the visit by the participant's own choice."""
    with locked(participant_id) as standing:
        state = refill(standing, 1)
        if state != "done":
            if not _can_finish(standing, state):
                raise Conflict("There is still work for you, so the study cannot be finished yet.")
            standing.stage = Participant.Stage.FINISHED
            state = refill(standing, 1)
    return show_queue(standing, state)


def refill(standing: Standing, ahead: int) -> str:
    """Bring the participant's tasks up to ``ahead``, and return the state of their queue."""
    study = standing.study
    if not _is_over(standing):
        if study.state != Study.State.OPEN:
            return "wait"
        top_up(standing, ahead)
    if _is_over(standing):
        release(standing, standing.cards)
    elif standing.cards:
        if standing.outcome == Outcome.NO_WORK:  # they came back, and there is work after all
            standing.outcome = ""
        return "work"
    elif standing.pairs_allowed != 0 and run(_RESERVED_BY_OTHERS, [study.pk, standing.id]):
        return "wait"
    if standing.stage == Participant.Stage.SCREENED_OUT:
        standing.outcome = Outcome.SCREENED_OUT.value
    else:
        standing.outcome = (Outcome.COMPLETED if standing.answered else Outcome.NO_WORK).value
    return "done"


def show_queue(standing: Standing, state: str) -> Queue:
    study = standing.study
    limit = study.pairs_per_participant
    total = standing.study_pairs if limit is None else min(2 * limit, standing.study_pairs)
    queue = {
        "state": state,
        "tasks": [show_card(card, study) for card in standing.cards] if state == "work" else [],
        "progress": {"done": standing.answered, "total": max(total, standing.answered)},
        "can_finish": _can_finish(standing, state),
    }
    if state == "wait":
        queue["paused"] = study.state != Study.State.OPEN
    elif state == "done":
        queue |= exit_for(study, Outcome(standing.outcome), standing.external_id)
    return queue


def preview_queue(study: Study) -> Queue:
    """The study's first tasks as an annotator would get them, with nothing reserved."""
    rows = run(
        f"""SELECT COALESCE(g.ranked, ''), {PAIR_COLUMNS} FROM annotator_pair p {PAIR_JOINS}
        LEFT JOIN annotator_suggestion g ON g.pair_id = p.id
        WHERE p.study_id = %s AND p.role = 'work' ORDER BY p.couple LIMIT %s""",
        [study.pk, PREVIEW_TASKS],
    )
    assists = study.suggestions == Study.Suggestions.ON
    cards = [
        Card(turn, turn, "work", "assisted" if assists and row[0] else "plain", row[0], row[1:])
        for turn, row in enumerate(rows, 1)
    ]
    return {
        "state": "work" if cards else "done",
        "tasks": [show_card(card, study) for card in cards],
        "progress": {"done": 0, "total": len(cards)},
        "can_finish": False,
    }


def _is_over(standing: Standing) -> bool:
    return (
        standing.excluded
        or standing.stage in (Participant.Stage.FINISHED, Participant.Stage.SCREENED_OUT)
        or standing.study.state == Study.State.CLOSED
    )


def _can_finish(standing: Standing, state: str) -> bool:
    """Nobody has to wait; and where no amount of work is set, anyone may stop."""
    is_open_ended = standing.study.pairs_per_participant is None
    return state == "wait" or (state == "work" and is_open_ended and standing.answered > 0)
