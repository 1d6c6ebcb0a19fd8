"""One item's answer from several people's, by the rules that need no other item.

Plain Python with hashable arguments, so that exports can call it for each pair and cache it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from predictor.vocabulary import NONE, Vocabulary

RULES = ("any", "majority", "weighted")

Answers = Sequence[Sequence[str]]  # what each annotator ticked
Votes = dict[str, int]  # not Counter, which costs several times more to make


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


def _votes(answers: Answers, vocabulary: Vocabulary) -> tuple[Votes, Votes]:
    """How many people ticked each word, and each synonym set."""
    words: Votes = {}
    meanings: Votes = {}
    for answer in answers:
        counted = set()
        for word in set(answer):
            words[word] = words.get(word, 0) + 1
            if (meaning := vocabulary.meaning(word)) not in counted:
                counted.add(meaning)
                meanings[meaning] = meanings.get(meaning, 0) + 1
    return words, meanings


def _winners(votes: Votes, voters: int) -> list[str]:
    needed = min(voters // 2 + 1, max(votes.values())) if votes else 0
    return [word for word, count in votes.items() if count >= needed]


def _wordings(meaning: str, words: Votes, voters: int, vocabulary: Vocabulary) -> Sequence[str]:
    synonyms = vocabulary.synonyms_of(meaning)
    if len(synonyms) == 1:
        return synonyms
    return _winners({word: words.get(word, 0) for word in synonyms}, voters)


def _none_alone(words: Iterable[str]) -> list[str]:
    listed = list(words)
    if len(listed) > 1 and NONE in listed:
        listed.remove(NONE)
    return listed


def _best_first(
    kept: Sequence[str], words: Votes, meanings: Votes, vocabulary: Vocabulary
) -> tuple[str, ...]:
    if len(kept) < 2:
        return tuple(kept)

    def rank(word: str) -> tuple[int, int, int, str]:
        # The vocabulary's order breaks ties, so the order of the answers never matters.
        choices = vocabulary.choices
        place = choices.index(word) if word in choices else len(choices)
        return -meanings[vocabulary.meaning(word)], -words[word], place, word

    return tuple(sorted(kept, key=rank))
