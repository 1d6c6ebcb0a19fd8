"""What a pair's answers add up to."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from annotator.models import Study
from annotator.models.words import split_words
from predictor.agreement.consensus import ITEM_RULES

if TYPE_CHECKING:
    from predictor.agreement.table import Row

Words = tuple[str, ...]
Votes = list[dict[str, Any]]
# From a pair's id and its counted answers, sorted, to the consensus and the votes.
Verdict = Callable[[int, tuple[Words, ...]], tuple[Words, Votes]]

CACHED = 4096

words_of = lru_cache(CACHED)(split_words)


def by_item_rule(study: Study) -> Verdict:
    """For the rules that look at one pair alone."""
    rule, vocabulary = ITEM_RULES[study.consensus], study.vocabulary

    @lru_cache(CACHED)
    def decide(answers: tuple[Words, ...]) -> tuple[Words, Votes]:
        return rule(answers, vocabulary), votes(answers)

    return lambda pair_id, answers: decide(answers)


def by_weighing(study: Study, rows: Iterable["Row"]) -> Verdict:
    """For the ``weighted`` rule, which first learns from the whole study whom to trust."""
    from predictor.agreement.decisions import Consensus
    from predictor.agreement.table import build_table

    consensus = Consensus(build_table(rows, study.vocabulary), study.consensus)
    return lambda pair_id, answers: (consensus.labels(pair_id), votes(answers))


def votes(answers: Sequence[Words]) -> Votes:
    """Most first, then by spelling."""
    counts: dict[str, int] = {}
    for answer in answers:
        for word in answer:
            counts[word] = counts.get(word, 0) + 1
    ranked = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
    return [{"preposition": word, "count": counts[word]} for word in ranked]


def best_of(prepositions: Words, picks: list[str]) -> str | None:
    """The one of the pair's prepositions that most people picked as the best."""
    return max((word for word in prepositions if word in picks), key=picks.count, default=None)
