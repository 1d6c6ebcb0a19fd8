"""What a pair's answers add up to."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from annotator.models import Study
from annotator.models.words import split_words
from annotator.reports.review.stored import StoredConsensus
from predictor.agreement.consensus import ITEM_RULES, majority

Words = tuple[str, ...]
Votes = list[dict[str, Any]]
# From a pair's id and its counted answers, sorted, to the consensus and the votes.
Verdict = Callable[[int, tuple[Words, ...]], tuple[Words, Votes]]

CACHED = 4096

words_of = lru_cache(CACHED)(split_words)


def study_verdict(study: Study, *, unassisted: bool) -> Verdict:
    if study.consensus == Study.Consensus.WEIGHTED:
        return _weighed(study, unassisted)
    rule, vocabulary = ITEM_RULES[study.consensus], study.vocabulary

    @lru_cache(CACHED)
    def decide(answers: tuple[Words, ...]) -> tuple[Words, Votes]:
        return rule(answers, vocabulary), votes(answers)

    return lambda pair_id, answers: decide(answers)


def _weighed(study: Study, unassisted: bool) -> Verdict:
    """This rule first learns from the whole study whom to trust."""
    from annotator.reports.answer_table import study_table
    from predictor.agreement.decisions import Consensus

    consensus = Consensus(study_table(study, unassisted_only=unassisted), study.consensus)
    return lambda pair_id, answers: (consensus.labels(pair_id), votes(answers))


class StoredVerdict:
    """The weighted rule as the review job last fitted it, for a request that cannot wait for a fit.

    A pair whose answers have changed since goes by majority, and ``other_rules`` says so.
    """

    def __init__(self, study: Study, pair_ids: Sequence[int], *, unassisted: bool) -> None:
        self._stored = StoredConsensus(study, pair_ids, unassisted=unassisted)
        self._vocabulary = study.vocabulary
        self.other_rules: dict[int, str] = {}

    def __call__(self, pair_id: int, answers: tuple[Words, ...]) -> tuple[Words, Votes]:
        if fit := self._stored.of(pair_id, answers):
            return tuple(fit["prepositions"]), votes(answers)
        if answers:
            self.other_rules[pair_id] = Study.Consensus.MAJORITY
        return majority(answers, self._vocabulary), votes(answers)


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
