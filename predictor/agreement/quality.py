"""Measures of each annotator's work. ``flags`` says which of them deserve a look."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from predictor.agreement import distances
from predictor.agreement.arrays import Floats, Ints, Numbers, cells, plain, ratio, sums
from predictor.agreement.table import AnswerTable, Key
from predictor.agreement.two_orders import Verdict, verdict_counts
from predictor.vocabulary import NONE

Gold = Mapping[Key, tuple[int, int]]  # annotator → gold checks right, and answered

_CROWD_WEIGHT = 20  # in answers


@dataclass(frozen=True)
class Quality:
    """One annotator's figures, with synonyms merged; None where there is nothing to go by."""

    annotator: Key
    answers: int
    excluded: bool
    compared: int  # answers to items that someone else answered too
    overlap: float | None  # mean Jaccard overlap with the others' answers
    agreement: float | None  # the same beyond chance: 0 is guessing, 1 is identical
    agreement_error: float | None  # its standard error
    gold_right: int
    gold_answered: int
    median_seconds: float | None
    none_share: float | None
    others_none_share: float | None  # on the same items
    commonest: tuple[str, ...]
    sameness: float | None  # the share of their commonest answer
    others_sameness: float | None  # how often others gave that answer on the same items
    orders_checked: int
    orders_fit: int
    orders_contradict: int


def annotator_quality(table: AnswerTable, gold: Gold | None = None) -> list[Quality]:
    """Everyone in the table, assisted answers included. The excluded are nobody's "others"."""
    merged, gold = table.merged, gold or {}
    people = len(table.annotators)
    answers = np.bincount(table.annotator, minlength=people)
    excluded = sums(table.annotator, table.excluded, people) > 0
    compared, overlap, agreement, error = _agreement(merged)
    seconds = _medians(table.annotator, table.seconds, people)
    orders = verdict_counts(table)
    none = np.full(people, next((n for n, w in enumerate(merged.sets.words) if w == (NONE,)), -1))
    none_share, others_none = _shares(merged, none)
    commonest = _commonest(merged)
    sameness, others_sameness = _shares(merged, commonest)
    return [
        Quality(
            name,
            int(answers[n]),
            bool(excluded[n]),
            int(compared[n]),
            plain(overlap[n]),
            plain(agreement[n]),
            plain(error[n]),
            *gold.get(name, (0, 0)),
            plain(round(seconds[n], 3)),
            plain(none_share[n]),
            plain(others_none[n]),
            merged.sets.words[commonest[n]],
            plain(sameness[n]),
            plain(others_sameness[n]),
            int(orders[n].sum()),
            int(orders[n, Verdict.FIT]),
            int(orders[n, Verdict.CONTRADICT]),
        )
        for n, name in enumerate(table.annotators)
        if answers[n]
    ]


def _agreement(table: AnswerTable) -> tuple[Floats, Floats, Floats, Floats]:
    """Measured twice: the second time, those who agree with nobody weigh little as "others".

    Otherwise a careful person would pay for being dealt careless company.
    """
    counted = ~table.excluded
    agreement = _weighted_agreement(table, counted.astype(float))[2]
    known = agreement[np.unique(table.annotator[counted])]
    known = known[np.isfinite(known)]
    typical = max(float(np.median(known)), 0.05) if len(known) else 1
    trust = np.clip(np.nan_to_num(agreement / typical, nan=1), 0.05, 1)
    return _weighted_agreement(table, counted * trust[table.annotator])


def _weighted_agreement(table: AnswerTable, trust: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    def total(values: Numbers) -> Floats:
        return sums(table.annotator, values, len(table.annotators))

    company = sums(table.item, trust, len(table.items))[table.item] - trust
    apart = distances.to_group(table.sets, table.item, table.answer, trust)[distances.JACCARD]
    apart = np.nan_to_num(ratio(apart, company))
    # Chance is how far the same answer would be from an answer to any item at all.
    given = sums(table.answer, trust, len(table.sets))
    to_all = distances.to_all(table.sets, np.arange(len(table.sets)), given)[distances.JACCARD]
    by_chance = np.nan_to_num(ratio(to_all, float(given.sum())))[table.answer]

    compared = company > 1e-9
    weight = np.minimum(company, 1) * compared
    room = total(weight * by_chance)
    agreement = 1 - ratio(total(weight * apart), room)
    residual = weight * (apart - by_chance * np.nan_to_num(1 - agreement)[table.annotator])
    # A few answers say little about their own spread, so it leans on the crowd's.
    crowd_spread = (trust @ residual**2) / max(float(trust @ weight**2), 1)
    squares = total(weight**2)
    spread = (total(residual**2) + _CROWD_WEIGHT * crowd_spread) / (squares + _CROWD_WEIGHT)
    overlap = 1 - ratio(total(weight * apart), total(weight))
    return total(compared), overlap, agreement, ratio(np.sqrt(spread * squares), room)


def _medians(person: Ints, values: Floats, people: int) -> Floats:
    known = np.isfinite(values)
    person, values = person[known], values[known]
    ordered = np.append(values[np.lexsort((values, person))].astype(float), np.nan)
    count = np.bincount(person, minlength=people)
    start = np.cumsum(count) - count
    middle = (ordered[start + (count - 1) // 2] + ordered[start + count // 2]) / 2
    return np.where(count > 0, middle, np.nan)


def _commonest(table: AnswerTable) -> Ints:
    person, answer, cell = cells(table.annotator, table.answer)
    order = np.lexsort((-np.bincount(cell), person))
    present, best = np.unique(person[order], return_index=True)
    commonest = np.full(len(table.annotators), -1)
    commonest[present] = answer[order][best]
    return commonest


def _shares(table: AnswerTable, target: Ints) -> tuple[Floats, Floats]:
    """How often each annotator gave their ``target`` answer, and how often others did.

    Others are those who answered the same item, or everyone else where nobody did.
    """
    people, counted = len(table.annotators), table.counted()
    if not len(table):
        return np.full(people, np.nan), np.full(people, np.nan)
    wanted, mine = target[table.annotator], ~table.excluded
    hit = table.answer == wanted
    on_item = counted.set_counts()[table.item, np.maximum(wanted, 0)] * (wanted >= 0) - hit * mine
    nearby = ratio(on_item, counted.answers_per_item[table.item] - mine)

    everywhere = np.bincount(counted.answer, minlength=len(table.sets))[target] * (target >= 0)
    elsewhere = ratio(
        everywhere - sums(table.annotator, hit & mine, people),
        len(counted) - sums(table.annotator, mine, people),
    )
    others = np.where(np.isnan(nearby), elsewhere[table.annotator], nearby)
    answers = np.bincount(table.annotator, minlength=people)
    own, theirs = ratio(sums(table.annotator, np.stack([hit, others]), people), answers)
    return own, theirs
