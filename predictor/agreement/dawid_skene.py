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
    exclusive: bool  # an item has exactly one true label


@dataclass(frozen=True)
class _Evidence:
    """One entry for each candidate and each answer to its item."""

    candidate: Ints
    person: Ints
    label: Ints
    answer: Ints
    ticked: Flags
    teaches: Flags  # a lone answer says nothing about how its author errs


def dawid_skene(table: AnswerTable) -> Candidates:
    """Expectation-maximisation from the vote shares, with no randomness."""
    votes = table.votes().sorted_indices().tocoo()
    item, label = votes.row, votes.col
    share = votes.data / table.answers_per_item[item]
    exclusive = bool((table.sets.sizes[table.answer] == 1).all())
    probability = share
    if len(table):
        evidence = _evidence(table, item, label)
        step = (_one_label if exclusive else _label_sets)(table, evidence, item, label)
        for _ in range(MAX_ROUNDS):
            before, probability = probability, step(probability)
            if np.abs(probability - before).mean() < TOLERANCE:
                break
    return Candidates(item, label, share, probability.round(9), exclusive)


def _evidence(table: AnswerTable, item: Ints, label: Ints) -> _Evidence:
    voters = table.answers_per_item[item]
    candidate = np.repeat(np.arange(len(item)), voters)
    first_row = np.searchsorted(table.item, item)
    row = np.arange(len(candidate)) + (first_row - np.cumsum(voters) + voters)[candidate]
    answer, asked = table.answer[row], label[candidate]
    ticked = table.sets.holds(answer, asked)
    return _Evidence(
        candidate, table.annotator[row], asked, answer, ticked, (voters > 1)[candidate]
    )


def _shrunk(count: Numbers, tries: Numbers, prior: Numbers | float, strength: float) -> Floats:
    rate: Floats = np.clip((count + strength * prior) / (tries + strength), 1e-6, 1 - 1e-6)
    return rate


def _one_label(table: AnswerTable, seen: _Evidence, item: Ints, label: Ints) -> Step:
    people, labels = len(table.annotators), len(table.sets.labels)
    # A row of someone's confusion matrix is (person, truth); an entry adds what they said.
    row_person, row_truth, row_of = cells(seen.person, seen.label)
    row, said, entry_of = cells(row_of, seen.answer)
    person, truth = row_person[row], row_truth[row]
    right = table.sets.holds(said, truth)
    _, _, confusion = cells(truth, said)
    starts = np.flatnonzero(np.diff(item, prepend=-1))
    width = np.diff(starts, append=len(item))
    # The more unknowns for each answer, the more a matrix leans on its owner's overall skill.
    unknowns = len(np.unique(table.annotator)) * labels * max(labels - 1, 1)
    strength = 0.1 + 8 * (unknowns / len(table)) ** 2

    def step(probability: Floats) -> Floats:
        count = np.bincount(entry_of, probability[seen.candidate] * seen.teaches)
        hits, misses = count * right, count * ~right
        crowd = _shrunk(hits.sum(), count.sum(), 0.7, _TOWARD_CROWD)
        skill = _shrunk(
            sums(person, hits, people), sums(person, count, people), crowd, _TOWARD_CROWD
        )
        slip = _shrunk(
            np.bincount(confusion, misses)[confusion],
            sums(truth, misses, labels)[truth],
            1 / max(labels - 1, 1),
            labels,
        )
        usual = np.where(right, skill[person], (1 - skill[person]) * slip)
        rate = _shrunk(count, np.bincount(row, count)[row], usual, strength)
        score = np.bincount(seen.candidate, np.log(rate)[entry_of])
        score += np.log(sums(label, probability, labels) + 1)[label]
        odds = np.exp(score - np.repeat(np.maximum.reduceat(score, starts), width))
        return ratio(odds, sums(item, odds, len(table.items))[item])

    return step


def _label_sets(table: AnswerTable, seen: _Evidence, item: Ints, label: Ints) -> Step:
    people, labels = len(table.annotators), len(table.sets.labels)
    person, word, habit_of = cells(seen.person, seen.label)
    outcome = habit_of * 2 + seen.ticked
    taught = table.comparable()
    answers = np.bincount(taught.annotator, minlength=people)
    ticks = sums(habit_of, seen.ticked & seen.teaches, len(person))
    teaching = table.answers_per_item[item] > 1
    items = np.count_nonzero(taught.answers_per_item)

    def rates(count: Floats, tries: Floats, by_word: Floats, by_person: Floats, p: float) -> Floats:
        """A person's rate for a word leans on their rate for all words and the crowd's for it."""
        crowd = _shrunk(count.sum(), by_word.sum(), p, _TOWARD_CROWD)
        strength = _TOWARD_CROWD / min(1, 2 * float(crowd))
        of_word = _shrunk(sums(word, count, labels), by_word, crowd, strength)
        of_person = _shrunk(sums(person, count, people), by_person, crowd, strength)
        usual = expit(logit(of_word)[word] + logit(of_person)[person] - logit(crowd))
        return _shrunk(count, tries, usual, _TOWARD_PERSON)

    def step(probability: Floats) -> Floats:
        learned = probability * teaching
        misses, hits = sums(outcome, learned[seen.candidate], 2 * len(person)).reshape(-1, 2).T
        true = misses + hits
        by_word, by_person = sums(word, true, labels), sums(person, true, people)
        hit = rates(hits, true, by_word, by_person, 0.8)
        untrue = answers[person] - true, len(taught) - by_word, answers * labels - by_person
        false_alarm = rates(ticks - hits, *untrue, 0.1 / labels)
        weight = np.log(np.column_stack([(1 - hit) / (1 - false_alarm), hit / false_alarm]))
        prior = _shrunk(sums(label, learned, labels), np.array(items), 1 / labels, _TOWARD_CROWD)
        score = np.bincount(seen.candidate, weight.ravel()[outcome]) + logit(prior)[label]
        updated: Floats = expit(score)
        return updated

    return step
