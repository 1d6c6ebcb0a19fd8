import random

import numpy as np
import pytest
from hypothesis import given, settings

from predictor.agreement import alpha as module
from predictor.agreement import bootstrap, distances
from predictor.agreement.alpha import alpha, alpha_by_label
from predictor.agreement.distances import DISTANCES
from predictor.agreement.pairwise import ONE_ITEM, alpha_by_pair
from predictor.agreement.table import Row, build_table
from predictor.formats.answer_table import pair_rows, read_answers
from predictor.simulation import crowd, random_pairs, simulate
from tests.support.answer_tables import answer_sets, distance, row_lists, slow_alpha, table_of
from tests.support.programs import real_data

quick = settings(derandomize=True, max_examples=60, deadline=None)
MANY_WORDS = [f"w{n}" for n in range(70)]


def simulated_rows(images, seed=0):
    return list(pair_rows(simulate(random_pairs(images, seed=seed), crowd(12), seed=seed)))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("leeds-prepositions", {"masi": 0.456020, "jaccard": 0.533575, "exact": 0.323662}),
        ("crowdtruth-relations", {"masi": 0.241215}),
    ],
)
def test_real_answers_give_nltks_values(name, expected):
    found = alpha(read_answers(real_data(f"answers/{name}.csv")), resamples=0).alpha
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-6)


@quick
@given(row_lists() | row_lists(answer_sets(MANY_WORDS[:16], largest=16)))
def test_alpha_follows_its_definition(rows):
    found = alpha(build_table(rows), resamples=20)
    assert found.alpha == pytest.approx({name: slow_alpha(rows, name) for name in DISTANCES})
    assert (found.undefined is None) == (found.alpha["masi"] is not None)


@pytest.mark.parametrize("budget", [0, 300, 10**6])
def test_every_way_of_summing_distances_gives_the_same(monkeypatch, budget):
    monkeypatch.setattr(distances, "_SUBSET_BUDGET", budget)
    monkeypatch.setattr(distances, "_CROWDED", 20)
    monkeypatch.setattr(distances, "_BLOCK", 7)
    chance = random.Random(0)
    rows = [
        Row(min(n % 9, 4), n, tuple(chance.sample(MANY_WORDS, chance.randint(1, 13))))
        for n in range(90)
    ]
    table = build_table(rows)
    assert len(table.sets.labels) > 64
    words = [table.sets.words[code] for code in table.answer]
    found = distances.to_group(table.sets, table.item, table.answer)
    for name, summed in zip(DISTANCES, found, strict=True):
        expected = [
            sum(distance(name, mine, words[n]) for n in np.flatnonzero(table.item == item))
            for mine, item in zip(words, table.item, strict=True)
        ]
        assert summed == pytest.approx(expected)


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        ([], module.NO_ANSWERS),
        ([["on"], [None, "near"]], module.NO_OVERLAP),
        ([["on", "on"], ["on", "on"], ["near"]], module.NO_VARIETY),
    ],
)
def test_an_undefined_alpha_says_why(items, reason):
    found = alpha(table_of(*items))
    assert (found.undefined, set(found.alpha.values())) == (reason, {None})


def test_synonyms_agree_once_merged():
    table = table_of(["beside", "by"], ["on|atop", "upon"])
    assert alpha(table).alpha["masi"] == pytest.approx(0)
    assert alpha(table.merged).alpha["masi"] == 1


@pytest.mark.parametrize(("common_sets", "error"), [(500, 1e-9), (5, 0.01)])
def test_intervals_are_those_of_recomputing_each_resample(monkeypatch, common_sets, error):
    monkeypatch.setattr(module, "_COMMON_SETS", common_sets)
    rows = simulated_rows(40)
    table = build_table(rows)
    bundle, draws = bootstrap.resample(table, 30)
    bundle_of = {table.items[item]: b for item, b in zip(table.item, bundle, strict=True)}
    resamples = [
        build_table(
            row._replace(item=f"{copy} {row.item}")
            for row in rows
            for copy in range(int(drawn[bundle_of[row.item]]))
        )
        for drawn in draws
    ]
    values = np.array([alpha(again, resamples=0).alpha["masi"] for again in resamples])
    found = alpha(table, resamples=30).intervals["masi"]
    assert found == pytest.approx(bootstrap.interval(values), abs=error)


def test_copies_within_an_image_do_not_narrow_the_interval():
    def width(rows):
        low, high = alpha(build_table(rows)).intervals["masi"]
        return high - low

    rows = simulated_rows(60)
    copies = [row._replace(item=f"{n} {row.item}") for row in rows for n in range(9)]
    assert width(copies) == pytest.approx(width(rows), rel=0.02)
    assert width([row._replace(image=None) for row in copies]) < width(rows) / 2


def test_bundling_images_keeps_the_interval(monkeypatch):
    table = build_table(simulated_rows(500))
    whole = alpha(table).intervals["masi"]
    monkeypatch.setattr(bootstrap, "MAX_BUNDLES", 200)
    assert alpha(table).intervals["masi"] == pytest.approx(whole, abs=0.005)


def test_too_few_images_give_no_interval():
    found = alpha(table_of(["on", "on"], ["near", "on"], ["near", "near"]))
    assert found.alpha["masi"] is not None
    assert found.intervals["masi"] is None


@quick
@given(row_lists())
def test_a_labels_alpha_is_alpha_on_ticked_or_not(rows):
    found = alpha_by_label(build_table(rows), resamples=10)
    assert {label.label for label in found} == {word for row in rows for word in row.labels}
    for label in found:
        binary = [row._replace(labels=(label.label in row.labels,)) for row in rows]
        assert label.alpha == pytest.approx(slow_alpha(binary, "exact"))
        assert label.ticks == sum(row.labels[0] for row in binary)
        assert (label.alpha is None) == bool(label.undefined)


@quick
@given(row_lists())
def test_two_annotators_alpha_is_alpha_on_their_shared_items(rows):
    pairs, total = alpha_by_pair(build_table(rows))
    met = {(a.annotator, b.annotator) for a in rows for b in rows if a.item == b.item}
    assert {(pair.first, pair.second) for pair in pairs} == {(a, b) for a, b in met if a < b}
    assert total == len(pairs)
    for pair in pairs:
        theirs = [row for row in rows if row.annotator in (pair.first, pair.second)]
        if pair.items == 1:
            assert pair.undefined == ONE_ITEM
        else:
            assert pair.alpha == pytest.approx({d: slow_alpha(theirs, d) for d in DISTANCES})


def test_a_limit_keeps_the_pairs_that_share_most():
    pairs, total = alpha_by_pair(table_of(["on", "by", "on"], [None, "by", "by"]), limit=1)
    assert ([(pair.first, pair.second, pair.items) for pair in pairs], total) == (
        [("b", "c", 2)],
        3,
    )
