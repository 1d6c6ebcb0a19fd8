"""Taking in answers, corrections and skips."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from annotator.database import run_prepared
from annotator.errors import Conflict, NotFound
from annotator.models import Pair, Task
from annotator.models.words import join_words, split_words
from annotator.services.queue import places
from annotator.services.queue.releasing import holds_couple, release
from annotator.services.queue.serving import TASKS_AHEAD, Queue, refill, show_queue
from annotator.services.queue.standing import Standing, locked
from predictor.agreement.gold import is_right
from predictor.errors import InputError
from predictor.vocabulary import normalise

PRACTICE_TRIES = 2

_STORE = """
    UPDATE annotator_task
    SET state = 'answered', prepositions = %s, best = %s, seconds = %s, revision = %s,
        pass_number = %s, answered_at = %s, changed_at = %s
    WHERE id = %s"""


@dataclass(frozen=True, slots=True)
class Caller:
    """A participant, through one of their passes."""

    participant_id: int
    pass_id: int


@dataclass(frozen=True, slots=True)
class _Reply:
    words: tuple[str, ...]
    best: str
    seconds: float | None
    revision: int
    pass_id: int


def answer(
    caller: Caller,
    task_id: int,
    *,
    prepositions: Sequence[str],
    best: str | None = None,
    seconds: float | None = None,
    revision: int = 0,
    ahead: int = TASKS_AHEAD,
) -> Queue:
    """Store an answer or a correction, and return the queue. Repeating it changes nothing."""
    feedback = None
    with locked(caller.participant_id) as standing:
        words = standing.study.vocabulary.checked(prepositions)
        if seconds is None:
            seconds = standing.seconds_away
        reply = _Reply(
            words, _checked_best(standing, words, best), seconds, revision, caller.pass_id
        )
        card = next((card for card in standing.cards if card.id == task_id), None)
        if card and card.kind == Task.Kind.WORK:
            _store(standing, task_id, reply)
            standing.answered += 1
        else:
            feedback = _answer_unusual(standing, _own_task(standing, task_id), reply)
        state = refill(standing, ahead)
    return show_queue(standing, state) | ({"feedback": feedback} if feedback else {})


def skip(
    caller: Caller, task_id: int, *, problem: str = "", note: str = "", ahead: int = TASKS_AHEAD
) -> Queue:
    """Pass over a pair's unanswered orders, and perhaps say what is wrong with it."""
    with locked(caller.participant_id) as standing:
        task = _own_task(standing, task_id)
        if task.kind == Task.Kind.PRACTICE:
            raise Conflict("Practice sentences cannot be skipped.")
        couple = task.pair.couple
        orders = list(standing.study.pairs.filter(couple=couple).values_list("pk", flat=True))
        own = Task.objects.filter(participant_id=standing.id, pair_id__in=orders)
        release(standing, [card for card in standing.cards if card.couple == couple])
        standing.edits += own.filter(state=Task.State.RELEASED).update(
            state=Task.State.SKIPPED, answered_at=standing.now, changed_at=standing.now
        )
        if problem or note:
            standing.edits += own.filter(pk=task.pk).update(problem=problem, note=note)
        state = refill(standing, ahead)
    return show_queue(standing, state)


def _checked_best(standing: Standing, words: tuple[str, ...], best: str | None) -> str:
    if not best:
        return words[0] if standing.study.ask_best and len(words) == 1 else ""
    if normalise(best) not in words:
        raise InputError("The best preposition must be one of those ticked.")
    return normalise(best)


def _own_task(standing: Standing, task_id: int) -> Task:
    tasks = Task.objects.select_related("pair").filter(pk=task_id, participant_id=standing.id)
    if task := tasks.first():
        return task
    raise NotFound(f"Task {task_id} is not one of yours.")


def _store(standing: Standing, task_id: int, reply: _Reply) -> None:
    now = standing.stored_now
    seconds = None if reply.seconds is None else round(reply.seconds, 2)
    words = join_words(reply.words)
    run_prepared(
        _STORE, [words, reply.best, seconds, reply.revision, reply.pass_id, now, now, task_id]
    )
    standing.cards = [card for card in standing.cards if card.id != task_id]
    standing.edits += 1


def _answer_unusual(standing: Standing, task: Task, reply: _Reply) -> dict[str, Any] | None:
    """Anything but a first answer to reserved work. Returns the feedback on practice."""
    if task.state == Task.State.ANSWERED and task.pass_number != reply.pass_id:
        # Refused whatever was sent: accepting a match would reveal the earlier answer.
        raise Conflict("This sentence was already answered from another browser.")
    if task.kind == Task.Kind.PRACTICE:
        return _practise(standing, task, reply)
    if task.state == Task.State.ANSWERED:
        _correct(standing, task, reply)
        return None
    late = False
    if task.state != Task.State.OPEN:
        standing.pairs_held += not holds_couple(standing, task.pair.couple)
        if task.kind == Task.Kind.WORK and not standing.excluded:
            late = not places.take_place(task.study_id, task.pair_id)
    _store(standing, task.pk, reply)
    standing.answered += 1
    Task.objects.filter(pk=task.pk).update(late=late, correct=_score(standing, task, reply))
    return None


def _correct(standing: Standing, task: Task, reply: _Reply) -> None:
    if 0 < reply.revision < task.revision:
        return
    changes: dict[str, Any] = {"revision": max(reply.revision, task.revision)}
    if (join_words(reply.words), reply.best) != (task.prepositions, task.best):
        standing.edits += 1
        changes |= {
            "prepositions": join_words(reply.words),
            "best": reply.best,
            "correct": _score(standing, task, reply),
            "changed_at": standing.now,
        }
    Task.objects.filter(pk=task.pk).update(**changes)


def _practise(standing: Standing, task: Task, reply: _Reply) -> dict[str, Any]:
    words = join_words(reply.words)
    is_resent = words == task.prepositions and reply.revision == task.revision
    if task.state != Task.State.ANSWERED and not is_resent:
        task.tries += 1
        task.correct = _score(standing, task, reply)
        task.prepositions, task.revision = words, reply.revision
        task.save(update_fields=["tries", "correct", "prepositions", "revision"])
        if task.correct is not False or task.tries >= PRACTICE_TRIES:
            _store(standing, task.pk, reply)
    tries_left = PRACTICE_TRIES - task.tries if task.correct is False else 0
    pair = task.pair
    return {
        "correct": task.correct is not False,
        "tries_left": tries_left,
        # The key stays hidden while a try is left, or the second try would test nothing.
        "right": [] if tries_left else list(split_words(pair.gold_right)),
        "wrong": [] if tries_left else list(split_words(pair.gold_wrong)),
        "note": pair.gold_note,
    }


def _score(standing: Standing, task: Task, reply: _Reply) -> bool | None:
    """Whether the answer meets the pair's key; None where there is none to meet."""
    pair: Pair = task.pair
    if task.kind == Task.Kind.WORK or not (pair.gold_right or pair.gold_wrong):
        return None
    right, wrong = split_words(pair.gold_right), split_words(pair.gold_wrong)
    return is_right(reply.words, right, wrong, standing.study.vocabulary)
