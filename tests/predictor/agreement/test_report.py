import json
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.agreement.co_ticking import co_ticking
from predictor.agreement.disputes import most_disputed
from predictor.agreement.report import agreement_report
from predictor.agreement.table import MAX_LABELS, Row, build_table
from predictor.errors import InputError
from tests.support.answer_tables import by_item, row_lists, slow_alpha, table_of

quick = settings(derandomize=True, max_examples=60, deadline=None)
some_people = st.sets(st.integers(0, 4))


@quick
@given(row_lists(), some_people, some_people)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_headline_leaves_out_the_assisted_and_the_excluded(rows, assisted, excluded):
    rows = [
        r._replace(
            assisted=r.annotator in assisted, excluded=r.annotator in excluded, couple=r.item // 2
        )
        for r in rows
    ]
    report = json.loads(json.dumps(agreement_report(build_table(rows)), allow_nan=False))
    counted = [row for row in rows if not row.excluded]
    for block, helped in ((report, False), (report["assisted"], True)):
        expected = slow_alpha([row for row in counted if row.assisted == helped], "masi")
        assert block["alpha"]["masi"] == pytest.approx(expected)
    assert report["counts"]["answers"] == len(counted)
    assert len(report["annotators"]) == len({row.annotator for row in rows})


@quick
@given(row_lists())
def test_co_ticking_counts_what_it_says(rows):
    found = co_ticking(build_table(rows))
    meetings = [pair for answers in by_item(rows).values() for pair in permutations(answers, 2)]
    for (i, a), (j, b) in combinations(enumerate(found.labels), 2):
        together = sum({a, b} <= set(row.labels) for row in rows)
        instead = sum({a, b} & set(x) == {a} and {a, b} & set(y) == {b} for x, y in meetings)
        assert found.together[i, j] == found.together[j, i] == together
        assert found.instead[i, j] == found.instead[j, i] == instead


def test_disputes_are_about_meaning_and_come_worst_first():
    table = table_of(
        ["beside", "by"], ["on", "on|near"], ["on", "under"], ["on"], ["on", "under", "near"]
    )
    assert most_disputed(table, 10) == [(4, 1), (2, 1), (1, pytest.approx(2 / 3))]


def test_the_summary_waits_for_enough_items():
    items = [["on", "atop"], ["under", "under"]]
    assert agreement_report(table_of(*items))["summary"].startswith("Too early")
    assert "high (1.00)" in agreement_report(table_of(*items * 10))["summary"]
    assert "No item has answers from two" in agreement_report(table_of(["on"]))["summary"]


def test_a_repeated_row_counts_once_and_a_conflicting_one_is_refused():
    rows = [Row("x", "ann", ("on", "near")), Row("x", "ann", ("near", "on"))]
    assert len(build_table(rows)) == 1
    with pytest.raises(InputError, match="“ann” has two different answers to item “x”"):
        build_table([*rows, Row("x", "ann", ("on",))])


def test_too_many_labels_are_refused():
    with pytest.raises(InputError, match="the limit is 2,000"):
        build_table(Row(n, "a", (str(n),)) for n in range(MAX_LABELS + 1))


def test_a_headline_with_only_assisted_answers_says_so():
    report = agreement_report(build_table([Row(1, who, ("on",), assisted=True) for who in "ab"]))
    assert "suggestions in view" in report["undefined"]
    assert "suggestions in view" in report["summary"]
