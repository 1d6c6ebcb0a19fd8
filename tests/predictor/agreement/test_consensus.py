import csv
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings

from predictor.agreement.consensus import RULES, majority, union
from predictor.agreement.dawid_skene import dawid_skene
from predictor.agreement.decisions import Consensus
from predictor.agreement.table import Row, build_table
from predictor.errors import InputError
from predictor.formats.answer_table import pair_rows, read_answers
from predictor.simulated_sight import true_meanings
from predictor.simulation import crowd, random_pairs, simulate
from predictor.vocabulary import NONE, preset
from tests.support.answer_tables import answer_sets, by_item, row_lists, table_of
from tests.support.programs import real_data

ENGLISH = preset()


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("on|near, on, on|above", "on"),
        ("on|near, on|near, on", "on|near"),
        ("on|atop, on, on", "on"),
        ("beside, next to, by", "next to|beside|by"),
        ("beside, beside, by", "beside"),
        ("NONE, NONE, beside, next to, by", "next to|beside|by"),
        ("on|atop|upon, near, near", "near"),
        ("on|near, on", "on"),
        ("near, under, on", "on|under|near"),
        ("NONE, on", "on"),
        ("NONE, NONE, on", "NONE"),
        ("zebra, ant", "ant|zebra"),
    ],
)
def test_majority(answers, expected):
    given = [answer.split("|") for answer in answers.split(", ")]
    assert "|".join(majority(given, ENGLISH)) == expected


def test_any_is_the_union_best_first_without_none():
    answers = [("near", "on"), ("near",), (NONE,), ("above",)]
    assert union(answers, ENGLISH) == ("near", "on", "above")
    assert union([(NONE,), (NONE,)], ENGLISH) == (NONE,)
    assert union([], ENGLISH) == majority([], ENGLISH) == ()


@pytest.mark.parametrize("rule", RULES)
def test_synonyms_outvote_none_under_every_rule(rule):
    table = table_of([NONE, NONE, "beside", "next to", "by"], ["on|near"] * 5, ["under"] * 5)
    assert Consensus(table, rule).labels(0) == ("next to", "beside", "by")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(row_lists() | row_lists(answer_sets(largest=1)))
def test_every_rule_picks_ticked_words_whatever_the_order_of_rows(rows):
    for rule in RULES:
        found = dict(Consensus(build_table(rows), rule))
        assert found == dict(Consensus(build_table(reversed(rows)), rule))
        for item, answers in by_item(rows).items():
            assert found[item]
            assert set(found[item]) <= set().union(*answers)
            assert NONE not in found[item] or len(found[item]) == 1
            if len(set(answers)) == 1 and NONE not in answers[0]:
                assert set(found[item]) == set(answers[0])


def test_weighted_follows_the_reliable_against_the_many():
    chance, words = random.Random(0), ["on", "under", "near", "behind"]
    history = [[word] * 3 + chance.choices(words, k=2) for word in words * 20]
    table = table_of(["on", None, None, "under", "under"], *history)
    weighted = Consensus(table, "weighted")
    assert (Consensus(table).labels(0), weighted.labels(0)) == (("under",), ("on",))
    assert weighted.probabilities(0)["on"] > 0.9
    assert sum(weighted.probabilities(0).values()) == pytest.approx(1)


def test_synonyms_share_a_probability():
    table = table_of(["on|near", "atop", "on"], *[["under|near"] * 3, ["behind"] * 3] * 5)
    found = Consensus(table, "weighted").probabilities(0)
    assert found["on"] == found["atop"] > 0.9 > found["near"]


@pytest.mark.parametrize(("name", "crowd_kit"), [("duck", 96), ("dog", 680)])
def test_weighted_is_level_with_crowd_kit(name, crowd_kit):
    with real_data(f"answers/{name}-truth.csv").open() as lines:
        truth = dict(csv.reader(lines))
    found = Consensus(read_answers(real_data(f"answers/{name}.csv")), "weighted")
    assert sum(labels == (truth[item],) for item, labels in found) >= crowd_kit


@pytest.mark.parametrize("careless", [0, 0.2])
@pytest.mark.parametrize("people", [10, 150])
def test_weighted_is_no_worse_than_majority_with_three_answers(people, careless):
    pairs = list(
        simulate(random_pairs(400, seed=7), crowd(people, careless_share=careless, seed=7))
    )
    table = build_table(
        Row(n, answer.annotator, answer.prepositions)
        for n, pair in enumerate(pairs)
        for answer in pair.answers
    )

    def right(rule):
        return sum(
            set(map(ENGLISH.meaning, labels)) == (true_meanings(pairs[n], ENGLISH) or {NONE})
            for n, labels in Consensus(table, rule)
        )

    assert right("weighted") >= right("majority") > len(pairs) / 2


@pytest.mark.parametrize("rule", RULES)
def test_excluded_answers_do_not_vote(rule):
    rows = [
        Row(1, "a", ("on",)),
        *(Row(n, p, ("in",), excluded=True) for n in (1, 2) for p in "bc"),
    ]
    found = Consensus(build_table(rows), rule)
    assert dict(found) == {1: ("on",)}
    assert found.labels(2) == found.labels(3) == ()


def test_an_unknown_rule_is_refused():
    with pytest.raises(InputError, match="any, majority, weighted"):
        Consensus(table_of(), "mean")


def test_what_web_workers_use_loads_no_numpy():
    modules = "predictor.agreement.consensus, predictor.agreement.gold, predictor.simulation"
    code = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_working_in_blocks_changes_no_probability(monkeypatch):
    table = build_table(pair_rows(simulate(random_pairs(30), crowd(8))))
    whole = dawid_skene(table).probability
    monkeypatch.setattr("predictor.agreement.evidence._BLOCK", 50)
    assert dawid_skene(table).probability == pytest.approx(whole, abs=1e-8)


@pytest.mark.parametrize("most", [1, 2])
def test_an_excluded_persons_own_words_do_not_move_the_weighted_rule(most):
    chance = random.Random(0)
    rows = [
        Row(item, person, tuple(chance.sample(["on", "in", "near"], chance.randint(1, most))))
        for item in range(20)
        for person in "abc"
    ]
    spam = [Row(item, "z", (ENGLISH.prepositions[item],), excluded=True) for item in range(20)]
    clean, spammed = (Consensus(build_table(given), "weighted") for given in (rows, rows + spam))
    for item in range(20):
        assert spammed.probabilities(item) == pytest.approx(clean.probabilities(item), abs=2e-6)
