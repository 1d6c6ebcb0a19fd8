"""Krippendorff's alpha for answers that are sets: 1 − observed / expected disagreement."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from predictor.agreement import distances
from predictor.agreement.arrays import Floats, Numbers, plain, ratio, sums
from predictor.agreement.bootstrap import RESAMPLES, Interval, interval, resample
from predictor.agreement.distances import DISTANCES
from predictor.agreement.table import AnswerTable

NO_ANSWERS = "There are no answers to compare."
NO_OVERLAP = "No item has answers from two annotators, so there is nothing to compare."
NO_VARIETY = "All the compared answers are the same, so agreement cannot be told from chance."

_COMMON_SETS = 500


@dataclass(frozen=True)
class Alpha:
    """Alpha and its 95% interval for each distance; None where undefined."""

    alpha: dict[str, float | None] = field(default_factory=lambda: dict.fromkeys(DISTANCES))
    intervals: dict[str, Interval | None] = field(default_factory=lambda: dict.fromkeys(DISTANCES))
    undefined: str | None = None  # the reason
    compared_answers: int = 0
    compared_items: int = 0


@dataclass(frozen=True)
class LabelAlpha:
    """Agreement on whether one label applies."""

    label: str
    ticks: int
    alpha: float | None
    interval: Interval | None
    undefined: str | None


def alpha(table: AnswerTable, *, resamples: int = RESAMPLES) -> Alpha:
    """Agreement over the items with two answers or more. ``resamples=0`` skips the intervals."""
    compared = table.comparable()
    if not len(compared):
        return Alpha(undefined=NO_OVERLAP if len(table.counted()) else NO_ANSWERS)
    answers, items = len(compared), int(np.count_nonzero(compared.answers_per_item))
    codes, kind, count = np.unique(compared.answer, return_inverse=True, return_counts=True)
    if len(codes) == 1:
        return Alpha(undefined=NO_VARIETY, compared_answers=answers, compared_items=items)

    observed = mean_distance_to_others(compared)
    to_all = distances.to_all(compared.sets, codes, count.astype(float))
    values = from_sums(observed.sum(axis=1), to_all @ count, np.array(answers))
    intervals: list[Interval | None] = [None] * len(DISTANCES)
    if resamples:
        resampled = _resampled(compared, observed, to_all, codes, kind, resamples)
        intervals = [interval(row) for row in resampled]
    return Alpha(
        dict(zip(DISTANCES, map(plain, values), strict=True)),
        dict(zip(DISTANCES, intervals, strict=True)),
        compared_answers=answers,
        compared_items=items,
    )


def alpha_by_label(table: AnswerTable, *, resamples: int = RESAMPLES) -> list[LabelAlpha]:
    """Nominal alpha on ticked or not, for each label in use, most ticked first."""
    ticks = table.counted().votes().sum(axis=0)
    compared = table.comparable()
    found = _label_alphas(compared, resamples) if len(compared) else {}
    reason = "It is in none of the compared answers, or in all." if found else NO_OVERLAP
    results = []
    for label in np.argsort(-ticks, kind="stable")[: np.count_nonzero(ticks)]:
        value, bounds = found.get(label, (None, None))
        why = reason if value is None else None
        results.append(LabelAlpha(table.sets.labels[label], int(ticks[label]), value, bounds, why))
    return results


def mean_distance_to_others(compared: AnswerTable) -> Floats:
    """(3, answers): how far each answer is from the other answers to its item."""
    summed = distances.to_group(compared.sets, compared.item, compared.answer)
    return summed / (compared.answers_per_item[compared.item] - 1)


def from_sums(observed: Numbers, all_pairs: Numbers, answers: Numbers) -> Floats:
    """Alpha from the summed mean distances within items and the sum over all ordered pairs."""
    return 1 - ratio(observed * (answers - 1), all_pairs)


def _resampled(
    table: AnswerTable, observed: Floats, to_all: Floats, codes: Numbers, kind: Numbers, times: int
) -> Floats:
    """(3, resamples): alpha on each resample.

    With shares p of the distinct answers moved by d, the chance disagreement is
    pDp + 2 dDp + dDd. The last term is tiny, and is taken over the commonest answers only.
    """
    bundle, draws = resample(table, times)
    bundles = draws.shape[1]
    held = sparse.csc_array((np.ones(len(kind)), (bundle, kind)), shape=(bundles, len(codes)))
    answers = draws @ held.sum(axis=1)
    share = held.sum(axis=0) / len(kind)
    to_mean = to_all / len(kind)
    by_bundle = np.asarray(held @ to_mean.T)
    chance = 2 * (draws @ by_bundle).T / answers - (to_mean @ share)[:, None]

    common = np.argsort(-share, kind="stable")[:_COMMON_SETS]
    moved = draws @ held[:, common].toarray() / answers[:, None] - share[common]
    among_common = distances.between(table.sets, codes[common, None], codes[common])
    chance += ((moved @ among_common) * moved).sum(axis=2)
    chance[chance < 1e-12] = 0  # rounding, where a resample holds only one answer
    return from_sums(sums(bundle, observed, bundles) @ draws.T, chance * answers**2, answers)


def _label_alphas(
    table: AnswerTable, resamples: int
) -> dict[int, tuple[float | None, Interval | None]]:
    bundle, draws = resample(table, resamples)
    draws = np.vstack([np.ones(draws.shape[1]), draws])  # the first row is the data as it is
    bundle_of = np.zeros(len(table.items), np.int32)
    bundle_of[table.item] = bundle
    votes = table.votes().tocoo()
    voters = table.answers_per_item[votes.row]

    def drawn(values: Numbers) -> Floats:
        shape = draws.shape[1], votes.shape[1]
        by_bundle = sparse.coo_array((values, (bundle_of[votes.row], votes.col)), shape=shape)
        totals: Floats = draws @ by_bundle.toarray()
        return totals

    answers = (draws @ np.bincount(bundle))[:, None]
    ticks = drawn(votes.data)
    split = drawn(2 * votes.data * (voters - votes.data) / (voters - 1))
    values = from_sums(split, 2 * ticks * (answers - ticks), answers)
    return {
        label: (plain(column[0]), interval(column[1:])) for label, column in enumerate(values.T)
    }
