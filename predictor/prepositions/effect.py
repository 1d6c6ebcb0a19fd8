"""What suggestions did to people: assisted answers against the random control answers.

Arms are drawn for each assignment, and an assignment lies within one image, so the intervals
treat images as independent and the answers within one as not.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

import numpy as np

MIN_IMAGES = 10  # in each arm, for an interval
MIN_OWN_IMAGES = 5  # in each arm, to judge one annotator
FALSE_ALARMS = 0.05
_SECONDS = 0.1, 120  # longer is a break, not an answer


class Trial(NamedTuple):
    """An answer to a pair for which the model had suggestions, shown or held back."""

    annotator: str
    image: str | int
    pair: str | int
    assisted: bool
    ticked: frozenset[str]
    suggested: frozenset[str]
    seconds: float | None = None


class Estimate(NamedTuple):
    """With its 95% interval, where there is enough to give one."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Contrast:
    assisted: Estimate
    control: Estimate
    change: Estimate  # assisted less control; for seconds, as a share of control

    @property
    def direction(self) -> int | None:
        """1 or -1 for a clear rise or fall, 0 for neither, None with too few answers."""
        if self.change.low is None or self.change.high is None:
            return None
        return (self.change.low > 0) - (self.change.high < 0)


class Follower(NamedTuple):
    """Someone whose answers are closer to the model's when they can see them."""

    annotator: str
    assisted: float
    control: float


@dataclass(frozen=True)
class Effect:
    assisted_answers: int
    control_answers: int
    seconds: Contrast  # geometric mean
    overlap: Contrast  # Jaccard, between an answer and the suggestions
    agreement: Contrast  # Jaccard, between two people's answers to a pair in one arm
    followers: list[Follower]


# An image, whether assisted, a sum of values, and how many values.
_Observation = tuple[str | int, bool, float, int]


def suggestion_effect(trials: Sequence[Trial]) -> Effect:
    assisted = sum(trial.assisted for trial in trials)
    overlaps = [_jaccard(trial.ticked, trial.suggested) for trial in trials]
    logs = _contrast(
        (t.image, t.assisted, math.log(min(max(t.seconds, _SECONDS[0]), _SECONDS[1])), 1)
        for t in trials
        if t.seconds is not None
    )
    return Effect(
        assisted_answers=assisted,
        control_answers=len(trials) - assisted,
        seconds=Contrast(_exp(logs.assisted), _exp(logs.control), _exp(logs.change, less=1)),
        overlap=_contrast_of_shares(
            (t.image, t.assisted, o, 1) for t, o in zip(trials, overlaps, strict=True)
        ),
        agreement=_contrast_of_shares(_agreements(trials)),
        followers=_followers(trials, overlaps),
    )


def _agreements(trials: Iterable[Trial]) -> Iterator[_Observation]:
    groups: defaultdict[tuple[str | int, bool, str | int], list[frozenset[str]]] = defaultdict(list)
    for trial in trials:
        groups[trial.image, trial.assisted, trial.pair].append(trial.ticked)
    for (image, assisted, _), answers in groups.items():
        if len(answers) > 1:
            counts = Counter(answers)
            same = sum(math.comb(count, 2) for count in counts.values())
            near = sum(counts[a] * counts[b] * _jaccard(a, b) for a, b in combinations(counts, 2))
            yield image, assisted, same + near, math.comb(len(answers), 2)


def _contrast_of_shares(observations: Iterable[_Observation]) -> Contrast:
    """No arm's interval reaches past 0 or 1."""
    found = _contrast(observations)
    assisted, control = (
        Estimate(*(value and min(max(value, 0.0), 1.0) for value in arm))
        for arm in (found.assisted, found.control)
    )
    return Contrast(assisted, control, found.change)


def _contrast(observations: Iterable[_Observation]) -> Contrast:
    from scipy.special import stdtrit

    images: defaultdict[str | int, list[float]] = defaultdict(lambda: [0.0] * 4)
    for image, assisted, total, count in observations:
        images[image][assisted] += total
        images[image][2 + assisted] += count
    totals, counts = np.split(np.array(list(images.values())).reshape(-1, 4), 2, axis=1)
    sizes, weights = np.count_nonzero(counts, axis=0), np.maximum(counts.sum(axis=0), 1)
    means = totals.sum(axis=0) / weights
    # How far each image pulls each arm's mean.
    pulls = (totals - means * counts) / weights * np.sqrt(sizes / np.maximum(sizes - 1, 1))

    def estimate(signs: tuple[int, int]) -> Estimate:
        size, value = int(sizes[np.flatnonzero(signs)].min()), float(means @ signs)
        if size < MIN_IMAGES:
            return Estimate(value if size else None)
        reach = (
            float(stdtrit(size - 1, 1 - FALSE_ALARMS / 2) * np.linalg.norm(pulls @ signs)) + 1e-9
        )
        return Estimate(value, value - reach, value + reach)

    return Contrast(estimate((0, 1)), estimate((1, 0)), estimate((-1, 1)))


def _followers(trials: Sequence[Trial], overlaps: Sequence[float]) -> list[Follower]:
    """Each person against their own control answers, so that merely being right is no mark."""
    units: defaultdict[tuple[str, bool, str | int], list[float]] = defaultdict(list)
    for trial, overlap in zip(trials, overlaps, strict=True):
        units[trial.annotator, trial.assisted, trial.image].append(overlap)
    people: defaultdict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for (annotator, assisted, _), values in units.items():
        people[annotator][assisted].append(fmean(values))
    judged = {name: arms for name, arms in people.items() if min(map(len, arms)) >= MIN_OWN_IMAGES}
    needed = NormalDist().inv_cdf(1 - FALSE_ALARMS / max(len(judged), 1))
    found = []
    for name, (control, shown) in judged.items():
        error = math.sqrt(pvariance(control + shown) * (1 / len(control) + 1 / len(shown)))
        if fmean(shown) - fmean(control) > needed * error + 1e-9:
            found.append(Follower(name, fmean(shown), fmean(control)))
    return sorted(found, key=lambda person: person.control - person.assisted)


def _jaccard(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second)


def _exp(logs: Estimate, less: float = 0) -> Estimate:
    return Estimate(*(None if value is None else math.exp(value) - less for value in logs))
