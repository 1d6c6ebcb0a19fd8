"""Marking an answer to a pair whose right answer is known."""

from collections.abc import Collection, Iterable

from predictor.vocabulary import Vocabulary


def is_right(
    ticked: Collection[str], right: Collection[str], wrong: Collection[str], vocabulary: Vocabulary
) -> bool:
    """True if something in ``right`` is ticked and nothing in ``wrong``; synonyms count for both.

    Words in neither list are a matter of taste and change nothing. With no ``right`` words, it is
    enough to avoid the wrong ones.
    """
    if mistakes(ticked, right, wrong, vocabulary):
        return False
    if not right:
        return bool(ticked)
    return not _meanings(right, vocabulary).isdisjoint(_meanings(ticked, vocabulary))


def mistakes(
    ticked: Iterable[str], right: Collection[str], wrong: Collection[str], vocabulary: Vocabulary
) -> tuple[str, ...]:
    """The ticked words that are wrong.

    Where the lists split a synonym set ("on" right, "atop" wrong), only the named word is wrong.
    """
    ruled_out = _meanings(wrong, vocabulary) - _meanings(right, vocabulary)
    return tuple(word for word in ticked if word in wrong or vocabulary.meaning(word) in ruled_out)


def _meanings(words: Iterable[str], vocabulary: Vocabulary) -> set[str]:
    return set(map(vocabulary.meaning, words))
