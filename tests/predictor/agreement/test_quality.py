from collections import Counter

import pytest

from predictor.agreement.flags import flags_for, typical_annotator
from predictor.agreement.quality import annotator_quality
from predictor.agreement.table import Row, build_table
from predictor.agreement.two_orders import OrderCheck, Verdict
from predictor.formats.answer_table import pair_rows
from predictor.simulation import crowd, random_pairs, simulate
from predictor.vocabulary import Vocabulary, preset
from tests.support.answer_tables import table_of


def flags(rows, gold=None):
    people = annotator_quality(build_table(rows), gold)
    typical = typical_annotator(people)
    return {p.annotator: {f.kind: f.reason for f in flags_for(p, typical)} for p in people}


def study_with(change):
    """Six careful people, of whom the first has each answer passed through ``change``."""
    rows = pair_rows(simulate(random_pairs(40), crowd(6)))
    return [change(row) if row.annotator == "simulated-1" else row for row in rows]


@pytest.mark.parametrize(
    ("one", "other", "verdict"),
    [
        ("on", "under", Verdict.FIT),
        ("atop", "beneath", Verdict.FIT),
        ("beside", "close to", Verdict.FIT),
        ("in front of", "in front of", Verdict.FIT),
        ("in front of", "behind", Verdict.FIT),
        ("above", "above", Verdict.CONTRADICT),
        ("on", "over", Verdict.CONTRADICT),
        ("inside", "in", Verdict.CONTRADICT),
        ("above|near", "above|near", Verdict.CONTRADICT),
        ("on", "near", Verdict.NEUTRAL),
        ("through", "through", Verdict.NEUTRAL),
        ("NONE", "NONE", Verdict.NEUTRAL),
    ],
)
def test_two_orders(one, other, verdict):
    check, answers = OrderCheck(preset()), (one.split("|"), other.split("|"))
    assert check.verdict(*answers) == check.verdict(*reversed(answers)) == verdict


def test_things_may_face_each_other_in_any_vocabulary():
    words = ("in front of", "behind")
    check = OrderCheck(Vocabulary((("Depth", words),), converses=(words,)))
    assert check.verdict(["in front of"], ["in front of"]) == Verdict.FIT
    assert OrderCheck(preset("french")).verdict(["sur"], ["sur"]) == Verdict.CONTRADICT


def test_the_figures_of_a_small_case():
    rows = [
        Row(1, "a", ("on",), couple=1, seconds=1),
        Row(2, "a", ("atop",), couple=1, seconds=2),
        Row(3, "a", ("NONE",), couple=2, seconds=9),
        Row(4, "b", ("near",), couple=2),
        Row(1, "b", ("upon", "near"), couple=1),
        Row(2, "b", ("under",), couple=1),
    ]
    a, b = annotator_quality(build_table(rows), {"a": (1, 2)})
    assert (a.answers, a.compared, a.overlap) == (3, 2, pytest.approx(0.25))
    assert (a.median_seconds, b.median_seconds) == (2, None)
    assert (a.commonest, a.sameness, a.none_share) == (("on",), 2 / 3, 1 / 3)
    assert (a.gold_right, a.gold_answered, b.gold_answered) == (1, 2, 0)
    assert (a.orders_checked, a.orders_fit, a.orders_contradict) == (1, 0, 1)
    assert (b.orders_checked, b.orders_fit, b.orders_contradict) == (1, 1, 0)


def test_agreement_is_one_for_the_same_meanings_and_zero_for_a_stock_answer():
    table = table_of(*[["on", "atop", "on"], ["under", "underneath", "on"]] * 10)
    careful, _, stock = annotator_quality(table)
    assert careful.agreement > 0.9
    assert stock.agreement == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("both_orders", [True, False])
def test_thirty_answers_find_the_careless_without_clock_or_gold(both_orders):
    tally = Counter()
    for seed in range(100, 104):
        people = crowd(50, careless_share=0.2, seed=seed)
        rows = pair_rows(simulate(random_pairs(250, seed=seed), people, seed=seed))
        found = flags(
            r._replace(seconds=None, couple=r.couple if both_orders else None) for r in rows
        )
        tally.update((person.kind == "careful", bool(found[person.name])) for person in people)
    assert tally[False, True] >= 0.95 * 40
    assert tally[True, True] <= 0.02 * 160


@pytest.mark.parametrize(
    ("change", "kind", "reason"),
    [
        ({"seconds": 0.4}, "speed", "Takes 0.4 s an answer"),
        ({"labels": ("NONE",)}, "none", "NONE is 100% of 40 answers"),
        ({"labels": ("near",)}, "sameness", "“near” is 100% of 40 answers"),
        ({"labels": ("above",)}, "orders", "contradict each other in 20 of 20 pairs"),
        ({"labels": ("through",)}, "orders", "fit together in only 0 of 20 pairs"),
        ({"labels": ("through",), "excluded": True}, "agreement", "Agreement with others is 0.00"),
    ],
)
def test_each_flag_gives_its_reason(change, kind, reason):
    found = flags(study_with(lambda row: row._replace(**change)))
    assert reason in found.pop("simulated-1")[kind]
    assert not any(found.values())


def test_failing_gold_is_flagged_unless_everyone_fails():
    rows = study_with(lambda row: row)
    scores = {f"simulated-{n}": (7, 8) for n in range(2, 7)} | {"simulated-1": (1, 8)}
    assert flags(rows, scores)["simulated-1"] == {"gold": "Got 1 of 8 gold checks right."}
    assert not any(flags(rows, dict.fromkeys(scores, (1, 8))).values())


def test_one_answer_throughout_is_fine_where_everyone_gives_it():
    assert not any(flags(Row(n, p, ("on",)) for n in range(50) for p in "abc").values())


def test_the_excluded_change_nobody_elses_figures():
    rows = study_with(lambda row: row._replace(labels=("near",), excluded=True))
    _, *others = annotator_quality(build_table(rows))
    alone = annotator_quality(build_table(row for row in rows if not row.excluded))
    for person, same in zip(others, alone, strict=True):
        assert (person.agreement, person.others_sameness, person.compared) == pytest.approx(
            (same.agreement, same.others_sameness, same.compared)
        )
