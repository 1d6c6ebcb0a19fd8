"""Reviewers' decisions about pairs. Original answers stay, and every decision is recorded."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from django.contrib.auth.models import User
from django.utils import timezone

from annotator.database import writing
from annotator.errors import Conflict
from annotator.models import Pair
from annotator.models.review import Decision, Reviewer
from annotator.models.words import join_words
from annotator.services.queue import places
from annotator.services.queue.releasing import release_surplus
from predictor.errors import InputError

Action = Decision.Action

ACTIONS = (
    *(Action.FINAL, Action.REOPEN, Action.MORE),
    *(Action.WITHDRAW, Action.RESTORE, Action.DISMISS),
)
SCOPES = {"both": "Both orders", "order": "This order only", "photo": "All pairs of this photo"}
MORE_ANSWERS = 2
MOST_MORE_ANSWERS = 20


def decide(
    pair: Pair,
    user: User,
    action: str,
    *,
    prepositions: Sequence[str] = (),
    more: int = MORE_ANSWERS,
    scope: str = "both",
    seen: int | None = None,
) -> Decision:
    """Take one of ``ACTIONS``. ``scope`` says which pairs are withdrawn or restored.

    ``seen`` is the id of the pair's last decision that the reviewer knew of, or 0 for none. With
    it, a form sent twice counts once, and nobody overrules a colleague unawares.
    """
    words = join_words(pair.study.vocabulary.checked(prepositions)) if action == "final" else ""
    with deciding(pair):
        last = pair.decisions.order_by("pk").last()
        if seen is not None and last and last.pk > seen:
            if (last.user_id, last.action, last.prepositions) == (user.pk, action, words):
                return last
            raise Conflict(f"Reviewer {last.reviewer} has decided on this pair meanwhile.")
        if action in (Action.FINAL, Action.REOPEN):
            _set_final(pair, words)
        elif action == Action.MORE:
            _ask_for_more(pair, more)
        elif action in (Action.WITHDRAW, Action.RESTORE):
            role = Pair.Role.WITHDRAWN if action == Action.WITHDRAW else Pair.Role.WORK
            for other in _set_role(pair, role, scope):
                record(other, user, action)
        elif action != Action.DISMISS:
            raise InputError(f"Choose one of these actions: {', '.join(ACTIONS)}.")
        decision = record(pair, user, action, words)
    if action == Action.WITHDRAW:
        release_surplus(pair.study_id)
    return decision


@contextmanager
def deciding(pair: Pair) -> Iterator[None]:
    """One transaction, in which the pair is as the database has it."""
    with writing():
        places.lock_ledger(pair.study_id)
        pair.refresh_from_db()
        yield
        places.note_edit(pair.study_id)


def record(pair: Pair, user: User, action: str, prepositions: str = "") -> Decision:
    reviewer = _pseudonym(pair.study_id, user)
    return pair.decisions.create(
        action=action, prepositions=prepositions, user=user, reviewer=reviewer
    )


def _set_final(pair: Pair, words: str) -> None:
    if words and pair.role == Pair.Role.WITHDRAWN:
        raise Conflict("This pair is withdrawn. Restore it before giving it a final answer.")
    if not words and not pair.final:
        raise Conflict("This pair has no final answer to remove.")
    pair.final, pair.changed_at = words, timezone.now()
    pair.save(update_fields=["final", "changed_at"])


def _ask_for_more(pair: Pair, more: int) -> None:
    if not 1 <= more <= MOST_MORE_ANSWERS:
        raise InputError(f"Ask for 1 to {MOST_MORE_ANSWERS} more answers.")
    if pair.role != Pair.Role.WORK:
        raise Conflict(f"A {pair.role} pair takes no answers. Make it ordinary work first.")
    if not pair.image.file:
        raise Conflict("This pair has no photo to show to annotators.")
    # A pair may hold more than it wants, after an import or a lowered setting.
    places.change_pair(pair, more=more + max(pair.taken - pair.wanted, 0))


def _set_role(pair: Pair, role: str, scope: str) -> list[Pair]:
    """Returns the other pairs that changed with it."""
    if scope not in SCOPES:
        raise InputError(f"Choose one of these scopes: {', '.join(SCOPES)}.")
    if pair.role == role:
        raise Conflict(f"This pair is {'in use' if role == 'work' else role} already.")
    is_check = pair.role in (Pair.Role.GOLD, Pair.Role.PRACTICE)
    others = pair.image.pairs.exclude(pk=pair.pk).exclude(role=role)
    if scope != "photo":
        # The two orders of a check stand or fall together.
        others = others.filter(couple=pair.couple) if scope == "both" or is_check else others.none()
    if role == Pair.Role.WORK:
        others = others.filter(role=pair.role)
    changed = list(others)
    for each in (pair, *changed):
        places.change_pair(each, role=role)
    return changed


def _pseudonym(study_id: int, user: User) -> str:
    reviewers = Reviewer.objects.filter(study_id=study_id)
    if known := reviewers.filter(user=user).first():
        return known.pseudonym
    # Imported decisions bring pseudonyms of their own.
    imported = Decision.objects.filter(user=None, pair__study_id=study_id)
    taken = {*imported.values_list("reviewer", flat=True).distinct()}
    taken.update(reviewers.values_list("pseudonym", flat=True))
    name = next(name for number in count(1) if (name := f"r{number}") not in taken)
    return Reviewer.objects.create(study_id=study_id, user=user, pseudonym=name).pseudonym
