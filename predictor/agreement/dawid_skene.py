"""Dawid and Skene's (1979) model: learn how each annotator errs, and weigh them accordingly.

Where every answer is one label, an annotator has a confusion matrix. Where answers are sets, each
label is true or not by itself, and an annotator has a hit rate and a false-alarm rate for it.
Either way, someone with few answers is taken to be much like the crowd.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from predictor.agreement.arrays import Flags, Floats, Ints, Numbers, cells, ratio, sums
from predictor.agreement.evidence import Evidence
from predictor.agreement.table import AnswerTable

MAX_ROUNDS = 100
TOLERANCE = 1e-5  # mean change in a probability

# How many answers' worth of belief the next broader estimate is given.
_TOWARD_CROWD = 5.0
_TOWARD_PERSON = 10.0

Step = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Candidates:
    """Each label that someone ticked for an item, sorted by item and label."""

    item: Ints
    label: Ints
    share: Floats  # of the item's annotators who ticked it
    probability: Floats


def dawid_skene(table: AnswerTable) -> Candidates:
    """Expectation-maximisation from the vote shares, with no randomness."""
    votes = table.votes().sorted_indices().tocoo()
    item, label = votes.row, votes.col
    probability = share = votes.data / table.answers_per_item[item]
    del votes
    if len(table):
        one_label = (table.sets.sizes[table.answer] == 1).all()
        # A lone answer says nothing about how its author errs.
        teaches = table.answers_per_item[item] > 1
        step = (_one_label if one_label else _label_sets)(table, item, label, teaches)
        for _ in range(MAX_ROUNDS):
            before, probability = probability, step(probability)
            if np.abs(probability - before).mean() < TOLERANCE:
                break
    return Candidates(item, label, share, probability.round(9))


def _shrunk(count: Numbers, tries: Numbers, prior: Numbers | float, strength: float) -> Floats:
    rate: Floats = np.clip((count + strength * prior) / (tries + strength), 1e-6, 1 - 1e-6)
    return rate


def _in_use(label: Ints) -> int:
    """The table also numbers labels that only left-out answers hold, which must have no say."""
    return int(np.count_nonzero(np.bincount(label)))


def _one_label(table: AnswerTable, item: Ints, label: Ints, teaches: Flags) -> Step:
    people, labels, used = len(table.annotators), len(table.sets.labels), _in_use(label)
    # Each kind of event is one entry of someone's confusion matrix.
    seen = Evidence(table, item, label, whole_answers=True)
    person, truth = seen.person, seen.label
    right = table.sets.holds(seen.said, truth)
    row, confusion = cells(person, truth)[2], cells(truth, seen.said)[2]
    starts = np.flatnonzero(np.diff(item, prepend=-1))
    width = np.diff(starts, append=len(item))
    # The more unknowns for each answer, the more a matrix leans on its owner's overall skill.
    unknowns = len(np.unique(table.annotator)) * used * (used - 1)
    strength = 0.1 + 8 * (unknowns / len(table)) ** 2

    def step(probability: Floats) -> Floats:
        count = seen.by_kind(probability * teaches)
        hits, misses = count * right, count * ~right
        crowd = _shrunk(hits.sum(), count.sum(), 0.7, _TOWARD_CROWD)
        own_hits, own_tries = sums(person, hits, people), sums(person, count, people)
        skill = _shrunk(own_hits, own_tries, crowd, _TOWARD_CROWD)[person]
        confused, missed = np.bincount(confusion, misses), sums(truth, misses, labels)
        slip = _shrunk(confused[confusion], missed[truth], 1 / max(used - 1, 1), used)
        usual = np.where(right, skill, (1 - skill) * slip)
        rate = _shrunk(count, np.bincount(row, count)[row], usual, strength)
        score = (
            seen.by_candidate(np.log(rate)) + np.log(sums(label, probability, labels) + 1)[label]
        )
        odds = np.exp(score - np.repeat(np.maximum.reduceat(score, starts), width))
        return ratio(odds, sums(item, odds, len(table.items))[item])

    return step


def _label_sets(table: AnswerTable, item: Ints, label: Ints, teaches: Flags) -> Step:
    people, labels, used = len(table.annotators), len(table.sets.labels), _in_use(label)
    seen = Evidence(table, item, label, whole_answers=False)
    person, word, habit = cells(seen.person, seen.label)
    ticks = np.bincount(habit, seen.by_kind(teaches * 1.0) * seen.said)
    taught = table.comparable()
    answers = np.bincount(taught.annotator, minlength=people)
    asked = len(taught) * (np.bincount(label, minlength=labels) > 0)
    items = np.array(np.count_nonzero(taught.answers_per_item))

    def rates(
        count: Numbers, tries: Numbers, by_word: Floats, by_person: Floats, p: float
    ) -> Floats:
        """A person's rate for a word leans on their rate for all words and the crowd's for it."""
        crowd = _shrunk(count.sum(), by_word.sum(), p, _TOWARD_CROWD)
        strength = _TOWARD_CROWD / min(1, 2 * float(crowd))  # rare events need more answers
        of_word = _shrunk(sums(word, count, labels), by_word, crowd, strength)
        of_person = _shrunk(sums(person, count, people), by_person, crowd, strength)
        usual = expit(logit(of_word)[word] + logit(of_person)[person] - logit(crowd))
        return _shrunk(count, tries, usual, _TOWARD_PERSON)[habit]

    def step(probability: Floats) -> Floats:
        learned = probability * teaches
        count = seen.by_kind(learned)
        hits, true = np.bincount(habit, count * seen.said), np.bincount(habit, count)
        by_word, by_person = sums(word, true, labels), sums(person, true, people)
        hit = rates(hits, true, by_word, by_person, 0.8)
        untrue = answers[person] - true, asked - by_word, answers * used - by_person
        false_alarm = rates(ticks - hits, *untrue, 0.1 / used)
        weight = np.log(np.where(seen.said, hit / false_alarm, (1 - hit) / (1 - false_alarm)))
        prior = _shrunk(sums(label, learned, labels), items, 1 / used, _TOWARD_CROWD)
        updated: Floats = expit(seen.by_candidate(weight) + logit(prior)[label])
        return updated

    return step
