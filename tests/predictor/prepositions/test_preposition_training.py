import random
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import orjson
import pytest

from predictor.errors import InputError
from predictor.prepositions import KINDS, Prediction, gaussian_process, perceptron, save, train
from predictor.prepositions.evaluation import evaluate_model
from predictor.prepositions.files import to_bytes
from predictor.prepositions.gaussian_process import GaussianProcess
from predictor.prepositions.holdout import single_answers
from predictor.prepositions.measures import calibration_error
from predictor.prepositions.suggestions import worth_suggesting
from predictor.prepositions.table import Examples, ticks_of
from tests.support.pairs import crowd_pairs, make_pair, ruled_pairs

SAME = (10, 10, 20, 20)
AWKWARD = {
    "one pair": [make_pair(words=["on"])],
    "one word": [replace(pair, prepositions=("on",)) for pair in ruled_pairs(5)],
    "identical boxes": [make_pair(SAME, SAME, [w], image=w * 2) for w in ("in", "on", "on")],
    "flat boxes": [make_pair((5, 5, 5, 9), (3, 3, 3, 3), [w], image=w) for w in ("in", "on")],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_data_gives_ordered_probabilities(kind, case):
    model = train(AWKWARD[case], kind)
    asked = [make_pair(SAME, SAME, labels="xy"), make_pair((0, 0, 9e6, 9e6), (0, 0, 0, 0))]
    for ranked in model.predict(asked):
        chances = [chance for _, chance in ranked]
        assert chances == sorted(chances, reverse=True)
        assert all(0 <= chance <= 1 for chance in chances)
        assert len(ranked) > 1 or chances[0] > 0.6
    assert model.predict([]) == []


@pytest.mark.parametrize(
    ("kind", "images"), [("auto", 25), ("smoothed-bayes", 300), ("network", 150)]
)
def test_a_rule_is_learned(kind, images):
    found = evaluate_model(train(ruled_pairs(images), kind), ruled_pairs(200, seed=1))
    assert found.acc_a[0] > 0.82


def test_left_and_right_can_be_told_apart():
    def sided(pairs):
        return [
            replace(p, prepositions=("ab"[p.subject.box.centre < p.object.box.centre],))
            for p in pairs
        ]

    model = train(sided(ruled_pairs(100)))
    assert evaluate_model(model, sided(ruled_pairs(100, seed=1))).acc_a[0] > 0.9


def test_auto_leaves_its_usual_choice_when_validation_says_so():
    """Only the two labels together decide, which counts capture best."""
    chance = random.Random(0)
    pairs = []
    for pair in ruled_pairs(250):
        a, b = chance.randrange(5), chance.randrange(5)
        subject, object_ = replace(pair.subject, label=str(a)), replace(pair.object, label=str(b))
        word = f"word {(a + b) % 5}"
        pairs.append(replace(pair, subject=subject, object=object_, prepositions=(word,)))
    assert train(pairs).kind == "smoothed-bayes"
    assert train(single_answers(crowd_pairs(60))).kind == "gaussian-process"


def test_probabilities_are_those_of_being_ticked():
    model = train(single_answers(crowd_pairs(200)))
    known = set(model.prepositions)
    test = [p for p in single_answers(crowd_pairs(700, seed=1)) if known >= set(p.prepositions)]
    probabilities, ticks = model.rank(test)[1], ticks_of(test, model.prepositions)
    assert evaluate_model(model, test).calibration_error < 0.04
    assert calibration_error(probabilities, ticks) < 0.01
    assert probabilities.sum(axis=1).mean() == pytest.approx(ticks.sum(axis=1).mean(), rel=0.1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_prediction_depends_on_its_own_pair_alone(kind):
    model, asked = train(ruled_pairs(20), kind), ruled_pairs(10, seed=1)
    alone = [model.rank([replace(pair, image="", prepositions=())])[1][0] for pair in asked]
    assert model.rank(asked)[1] == pytest.approx(np.array(alone), abs=1e-4)


def test_the_same_pairs_give_the_same_file():
    assert len({to_bytes(train(ruled_pairs(20), "network")) for _ in range(2)}) == 1


def test_labels_match_whatever_their_case():
    pairs = [
        make_pair(words=["on"], labels=("Dining_Table", "rug")),
        *[make_pair(words=["by"])] * 2,
    ]
    [ranked] = train(pairs, "prior").predict([make_pair(labels=("dining table", "RUG"))])
    assert ranked[0].preposition == "on"


def test_bad_requests_say_why():
    with pytest.raises(InputError, match="Choose from"):
        train(ruled_pairs(2), "forest")
    with pytest.raises(InputError, match="No pair has"):
        train([make_pair()])
    with pytest.raises(InputError, match="300 different"):
        train([make_pair(words=[str(n)]) for n in range(300)])


def test_the_networks_gradient_is_right():
    draw = np.random.default_rng(0)
    inputs, labels = draw.normal(size=(5, 3)), draw.integers(3, size=(5, 2))
    ticks = draw.integers(2, size=(5, 4)).astype(float)
    weights = perceptron._initial(draw, 3, 3, ticks)
    gradients = perceptron.Weights(*map(np.zeros_like, weights))
    perceptron.backpropagate(weights, gradients, inputs, labels, ticks, np.ones(perceptron.HIDDEN))

    def loss(layers):
        odds = perceptron.log_odds(layers, inputs, labels)
        return (np.logaddexp(0, odds) - ticks * odds).sum() / len(ticks)

    for name, layer in weights._asdict().items():
        step = 1e-7 * draw.normal(size=layer.shape)
        change = loss(weights._replace(**{name: layer + step})) - loss(weights)
        assert change == pytest.approx((getattr(gradients, name) * step).sum(), rel=1e-3)


def test_the_gaussian_process_holds_images_out_as_refitting_would():
    examples = Examples.of(ruled_pairs(80))
    held_out = GaussianProcess.fit_and_hold_out(examples)[1]
    own = examples.images == 7
    refitted = GaussianProcess.fit(examples[~own]).scores(examples.table[own])
    assert np.exp(held_out.scores[own]) == pytest.approx(np.exp(refitted), abs=0.02)


def test_the_gaussian_process_samples_what_is_too_much(monkeypatch):
    monkeypatch.setattr(gaussian_process, "MAX_PAIRS", 30)
    assert len(train(single_answers(crowd_pairs(40)), "gaussian-process").scorer.points) == 30


@pytest.mark.parametrize(
    ("ranked", "suggested"),
    [
        ({"on": 0.9, "atop": 0.6, "near": 0.29}, ["on", "atop"]),
        ({"on": 0.25, "atop": 0.24}, ["on"]),
        ({"on": 0.15, "atop": 0.1}, []),
        ({"NONE": 0.6, "on": 0.4}, []),
        ({"on": 0.5, "NONE": 0.4}, ["on"]),
        (dict.fromkeys("abcdef", 0.9), list("abcd")),
    ],
)
def test_the_number_of_suggestions_follows_the_confidence(ranked, suggested):
    found = worth_suggesting([Prediction(*item) for item in ranked.items()])
    assert [word for word, _ in found] == suggested


def test_loading_and_predicting_need_only_numpy(tmp_path):
    for kind in ("gaussian-process", "network"):
        save(train(ruled_pairs(5), kind), tmp_path / kind)
    script = """
import sys
from predictor import prepositions
assert "numpy" not in sys.modules
from predictor.simulation import random_pairs
for path in sys.argv[1:]:
    assert prepositions.load(path).predict(list(random_pairs(1)))
assert not {"scipy", "sklearn", "django"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, *tmp_path.iterdir()], check=True)


def test_the_example_in_the_docs_runs(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[3] / "docs" / "predictor.md").read_text()
    records = [
        {"image": p.image, "width": p.width, "height": p.height, "prepositions": p.prepositions}
        | {
            role: {"label": region.label, "box": list(region.box)}
            for role, region in (("subject", p.subject), ("object", p.object))
        }
        for p in ruled_pairs(30)
    ]
    (tmp_path / "pairs.jsonl").write_bytes(b"\n".join(map(orjson.dumps, records)))
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "preposition='above'" in capsys.readouterr().out
