"""Each annotator's figures, and how they stand to each other."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from annotator.models import Study
from annotator.models.review import Scorecard
from annotator.reports.review.stored import Json
from predictor.agreement.table import AnswerTable

_WORDS = 8
_PARTNERS = 10
_GRID_PEOPLE = 30
_FEW_SHARED = 5


def scorecards(study: Study, table: AnswerTable, report: Json) -> Iterator[Scorecard]:
    ids = dict(study.participants.values_list("pseudonym", "pk"))
    words, partners = _favourite_words(table), _partners(report)
    for person in report["annotators"]:
        name = person["annotator"]
        # Rounded, so that others' answers seldom change this row.
        details = {key: _rounded(value) for key, value in person.items()}
        yield Scorecard(
            participant_id=ids[name],
            study=study,
            flags=len(person["flags"]),
            answers=person["answers"],
            agreement=details["agreement"],
            gold_share=_share(person["gold_right"], person["gold_answered"]),
            median_seconds=details["median_seconds"],
            none_share=details["none_share"],
            sameness=details["sameness"],
            contradict_share=_share(person["orders_contradict"], person["orders_checked"]),
            details={**details, "words": words[name], "partners": partners[name]},
        )


def pairwise_grid(report: Json) -> Json:
    """Alpha between those who share most pairs with others."""
    shared: defaultdict[str, int] = defaultdict(int)
    alphas = {}
    for pair in report["annotator_pairs"]:
        if pair["items"] >= _FEW_SHARED:
            first, second = pair["first"], pair["second"]
            alphas[first, second] = alphas[second, first] = pair["alpha"]["masi"]
            shared[first] += pair["items"]
            shared[second] += pair["items"]
    names = sorted(shared, key=lambda name: -shared[name])[:_GRID_PEOPLE]
    return {"names": names, "alphas": [[alphas.get((a, b)) for b in names] for a in names]}


def _favourite_words(table: AnswerTable) -> dict[Any, list[list[Any]]]:
    shape = len(table.annotators), len(table.sets)
    given = sparse.csr_array((np.ones(len(table)), (table.annotator, table.answer)), shape=shape)
    ticks = (given @ table.sets.members).toarray().astype(int)
    best = np.argsort(-ticks, axis=1, kind="stable")[:, :_WORDS]
    return {
        name: [[table.sets.labels[word], int(own[word])] for word in words if own[word]]
        for name, own, words in zip(table.annotators, ticks, best, strict=True)
    }


def _partners(report: Json) -> defaultdict[str, list[list[Any]]]:
    """The report lists those who share most pairs first."""
    partners: defaultdict[str, list[list[Any]]] = defaultdict(list)
    for pair in report["annotator_pairs"]:
        for one, other in ((pair["first"], pair["second"]), (pair["second"], pair["first"])):
            if pair["items"] >= _FEW_SHARED and len(partners[one]) < _PARTNERS:
                partners[one].append([other, pair["items"], _rounded(pair["alpha"]["masi"])])
    return partners


def _share(count: int, total: int) -> float | None:
    return round(count / total, 2) if total else None


def _rounded(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)  # as it will be read back
    return round(value, 2) if isinstance(value, float) else value
