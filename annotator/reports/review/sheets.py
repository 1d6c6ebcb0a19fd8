"""Pairs with everyone's answers, read live."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q

from annotator.errors import NotFound
from annotator.models import Pair, Study, Task
from annotator.models.words import split_words
from annotator.reports.exports.verdicts import votes
from annotator.reports.review.stored import StoredConsensus
from predictor.agreement.consensus import ITEM_RULES
from predictor.sentences import Sentence

Words = tuple[str, ...]


class Given(NamedTuple):
    """An answer to a pair, or a skip. It holds no platform id."""

    participant_id: int
    annotator: str
    excluded: bool
    simulated: bool
    arm: str
    late: bool
    seconds: float | None
    best: str
    problem: str
    note: str
    words: Words  # empty for a skip

    @property
    def problem_label(self) -> str:
        return str(Task.Problem(self.problem).label) if self.problem else ""


@dataclass
class Sheet:
    study: Study
    pair: Pair
    given: list[Given] = field(default_factory=list)
    weighted: dict[str, Any] | None = None  # the job's consensus, under that rule

    @cached_property
    def sentence(self) -> Sentence:
        return self.study.phrasing.sentence(self.pair.subject.plain, self.pair.object.plain)

    @property
    def boxes(self) -> list[dict[str, Any]]:
        return [
            {"name": self.sentence.subject, "box": self.pair.subject.plain.box, "role": "subject"},
            {"name": self.sentence.object, "box": self.pair.object.plain.box, "role": "object"},
        ]

    @property
    def is_model_labelled(self) -> bool:
        return self.pair.subject.score is not None or self.pair.object.score is not None

    @cached_property
    def counted(self) -> list[Given]:
        return [given for given in self.given if given.words and not given.excluded]

    def answer_of(self, annotator: str) -> Given | None:
        return next((given for given in self.given if given.annotator == annotator), None)

    @property
    def is_simulated(self) -> bool:
        return any(given.simulated for given in self.counted)

    @property
    def problems(self) -> list[str]:
        reports = (given for given in self.given if given.problem and not given.excluded)
        return sorted({given.problem_label for given in reports})

    @cached_property
    def votes(self) -> list[dict[str, Any]]:
        chances = self.weighted["probabilities"] if self.weighted else {}
        return [
            {**vote, "probability": chances.get(vote["preposition"])}
            for vote in votes([given.words for given in self.counted])
        ]

    @cached_property
    def consensus(self) -> Words:
        """Empty under ``weighted`` until the job has seen these answers."""
        if self.study.consensus in ITEM_RULES:
            answers = [given.words for given in self.counted]
            return ITEM_RULES[self.study.consensus](answers, self.study.vocabulary)
        return tuple(self.weighted["prepositions"]) if self.weighted else ()

    @property
    def final(self) -> Words:
        return split_words(self.pair.final)

    @property
    def right(self) -> Words:
        return split_words(self.pair.gold_right)

    @property
    def wrong(self) -> Words:
        return split_words(self.pair.gold_wrong)

    @property
    def is_check(self) -> bool:
        return self.pair.role in (Pair.Role.GOLD, Pair.Role.PRACTICE)

    @property
    def is_waiting(self) -> bool:
        return self.pair.extra > 0 and sum(not g.late for g in self.counted) < self.pair.wanted


def sheet_of(study: Study, pair_id: int) -> Sheet:
    for sheet in sheets_for(study, [pair_id]):
        return sheet
    raise NotFound("This study has no such pair.")


def sheets_for(study: Study, pair_ids: Sequence[int]) -> list[Sheet]:
    """In the order asked for. Ids that are not of this study's pairs are passed over."""
    pairs = Pair.objects.filter(pk__in=pair_ids).select_related("image", "subject", "object")
    sheets = {pair.pk: Sheet(study, pair) for pair in pairs if pair.study_id == study.pk}
    tasks = Task.objects.filter(
        Q(kind=Task.Kind.WORK, state__in=(Task.State.ANSWERED, Task.State.SKIPPED))
        | ~Q(problem=""),
        pair__in=list(sheets),
        participant__withdrawn_at=None,
    )
    rows = tasks.order_by("pk").values_list(
        *("pair_id", "kind", "prepositions", "participant_id", "participant__pseudonym"),
        *("participant__excluded", "participant__simulated"),
        *("arm", "late", "seconds", "best", "problem", "note"),
    )
    for pair_id, kind, ticked, *rest in rows:
        words = split_words(ticked) if kind == Task.Kind.WORK else ()
        sheets[pair_id].given.append(Given._make([*rest, words]))
    if study.consensus not in ITEM_RULES:
        stored = StoredConsensus(study, sheets)
        for pk, sheet in sheets.items():
            sheet.weighted = stored.of(pk, [given.words for given in sheet.counted])
    return [sheets[pk] for pk in pair_ids if pk in sheets]
