"""One item's answer from several people's, by the rules that need no other item.

Plain Python with hashable arguments, so that exports can call it for each pair and cache it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from predictor.vocabulary import NONE, Vocabulary

RULES = ("any", "majority", "weighted")

Answers = Sequence[Sequence[str]]  # what each annotator ticked


def union(answers: Answers, vocabulary: Vocabulary) -> tuple[str, ...]:
    """The ``any`` rule: all that anyone ticked, best first. NONE only if nothing else was."""
    words, meanings = _votes(answers, vocabulary)
    return _best_first(_none_alone(words), words, meanings, vocabulary)


def majority(answers: Answers, vocabulary: Vocabulary) -> tuple[str, ...]:
    """What more than half ticked, best first, where synonyms vote together.

    If nothing has more than half, whatever has most votes wins, and ties are all kept. The same
    test then picks the wording within each winning synonym set. NONE loses every tie.
    """
    words, meanings = _votes(answers, vocabulary)
    winners = _none_alone(_winners(meanings, len(answers)))
    kept = [word for m in winners for word in _wordings(m, words, len(answers), vocabulary)]
    return _best_first(kept, words, meanings, vocabulary)


def worded(chosen: Sequence[str], answers: Answers, vocabulary: Vocabulary) -> tuple[str, ...]:
    """Synonym sets that another rule chose, in its order and in the words that people used."""
    words, meanings = _votes(answers, vocabulary)
    wordings = (_wordings(meaning, words, len(answers), vocabulary) for meaning in chosen)
    return tuple(w for kept in wordings for w in _best_first(kept, words, meanings, vocabulary))


ITEM_RULES: Mapping[str, Callable[[Answers, Vocabulary], tuple[str, ...]]] = {
    "any": union,
    "majority": majority,
}


def _votes(answers: Answers, vocabulary: Vocabulary) -> tuple[Counter[str], Counter[str]]:
    """How many people ticked each word, and each synonym set."""
    words = Counter(word for answer in answers for word in set(answer))
    meanings = Counter(m for answer in answers for m in set(map(vocabulary.meaning, answer)))
    return words, meanings


def _winners(votes: Mapping[str, int], voters: int) -> list[str]:
    needed = min(voters // 2 + 1, max(votes.values(), default=0))
    return [word for word, count in votes.items() if count >= needed]


def _wordings(meaning: str, words: Counter[str], voters: int, vocabulary: Vocabulary) -> list[str]:
    return _winners({word: words[word] for word in vocabulary.synonyms_of(meaning)}, voters)


def _none_alone(words: Iterable[str]) -> list[str]:
    listed = list(words)
    return [word for word in listed if word != NONE] or listed


def _best_first(
    kept: Iterable[str], words: Counter[str], meanings: Counter[str], vocabulary: Vocabulary
) -> tuple[str, ...]:
    def rank(word: str) -> tuple[int, int, int, str]:
        # The vocabulary's order breaks ties, so the order of the answers never matters.
        choices = vocabulary.choices
        place = choices.index(word) if word in choices else len(choices)
        return -meanings[vocabulary.meaning(word)], -words[word], place, word

    return tuple(sorted(kept, key=rank))
