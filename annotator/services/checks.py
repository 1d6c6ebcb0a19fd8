"""Making a pair a gold check or a practice pair, with a key to mark answers by."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from annotator.errors import Conflict
from annotator.models import Pair, Task
from annotator.models.words import join_words, split_words
from annotator.services.adjudicating import deciding, record
from annotator.services.queue import places
from annotator.services.queue.releasing import release_surplus
from predictor.agreement.gold import is_right
from predictor.errors import InputError
from predictor.vocabulary import Vocabulary

ROLES = (Pair.Role.GOLD, Pair.Role.PRACTICE)
LONGEST_NOTE = 1000


class Key(NamedTuple):
    """An answer is right if it has one of ``right`` and none of ``wrong``, or their synonyms."""

    right: Sequence[str] = ()
    wrong: Sequence[str] = ()
    note: str = ""  # shown after practice


def other_order(pair: Pair) -> Pair | None:
    return Pair.objects.filter(subject_id=pair.object_id, object_id=pair.subject_id).first()


def mark_check(pair: Pair, user: User, role: str, key: Key, other_key: Key | None = None) -> None:
    """Both orders take the role. An order without a key is asked but not marked.

    Without ``other_key``, the other order keeps the key it has.
    """
    vocabulary = pair.study.vocabulary
    if role not in ROLES:
        raise InputError(f"Choose one of: {', '.join(ROLES)}.")
    if not (key.right or key.wrong):
        raise InputError("Name at least one preposition that is right, or one that is wrong.")
    key, other_key = _checked(key, vocabulary), other_key and _checked(other_key, vocabulary)
    with deciding(pair):
        if pair.role == Pair.Role.WITHDRAWN:
            raise Conflict("This pair is withdrawn. Restore it first.")
        if not pair.image.file:
            raise Conflict("This pair has no photo to show to annotators.")
        places.change_pair(pair, role=role)
        for order, its_key in ((pair, key), (other_order(pair), other_key)):
            if order and order.role == role:
                if its_key:
                    _set_key(order, its_key, vocabulary)
                record(order, user, role, order.gold_right)
    release_surplus(pair.study_id)


def _checked(key: Key, vocabulary: Vocabulary) -> Key:
    # One by one, since NONE may stand beside other words in a key.
    right, wrong = (
        {word for given in words for word in vocabulary.checked([given])} for words in key[:2]
    )
    if both := sorted(right & wrong):
        raise InputError(f"“{both[0]}” cannot be both right and wrong.")
    if len(key.note) > LONGEST_NOTE:
        raise InputError(f"A note is at most {LONGEST_NOTE:,} characters.")
    in_order = vocabulary.choices.index
    return Key(sorted(right, key=in_order), sorted(wrong, key=in_order), key.note.strip())


def _set_key(pair: Pair, key: Key, vocabulary: Vocabulary) -> None:
    """Checks answered so far are marked again, so that nobody pays for a faulty key."""
    pair.gold_right, pair.gold_wrong = join_words(key.right), join_words(key.wrong)
    pair.gold_note = key.note
    pair.save(update_fields=["gold_right", "gold_wrong", "gold_note"])
    checks = pair.tasks.filter(kind=Task.Kind.GOLD, state=Task.State.ANSWERED)
    answers = set(checks.values_list("prepositions", flat=True))
    checks.update(correct=False if key.right or key.wrong else None)
    if key.right or key.wrong:
        right = [a for a in answers if is_right(split_words(a), key.right, key.wrong, vocabulary)]
        checks.filter(prepositions__in=right).update(correct=True)
