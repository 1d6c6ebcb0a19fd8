import json
import re
from dataclasses import replace

import pytest
from django.core.management import CommandError

from annotator.models import Task
from predictor.prepositions import load
from predictor.prepositions.geometry import GEOMETRY_WIDTH
from predictor.vocabulary import preset
from tests.support.commands import as_json, printed
from tests.support.factories import make_study
from tests.support.pairs import ruled_pairs
from tests.support.trained import add_answers, add_scenes


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Without the db fixture, any use of the database fails the test."""
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "pairs.jsonl").open("w") as lines:
        for pair in ruled_pairs(30):
            record = {"image": pair.image, "width": 500, "height": 400}
            for role, region in (("subject", pair.subject), ("object", pair.object)):
                record[role] = {"label": region.label, "box": region.box}
            print(json.dumps(record | {"prepositions": pair.prepositions}), file=lines)
    return "pairs.jsonl"


def test_evaluate_gives_the_four_measures(file):
    found = as_json("evaluate", file, "--model", "naive-bayes")
    assert found["method"] == "leave-one-image-out"
    for name in ("acc_a", "acc_a_syn", "acc_b", "acc_b_syn"):
        assert found[name] == sorted(found[name])
        assert (len(found[name]), found[name][-1]) == (4, 1)
    assert as_json("evaluate", file, "--test", file)["method"] == "the test file"


def test_evaluate_prints_the_papers_two_tables(file):
    starts = {re.split("  |:", line)[0] for line in printed("evaluate", file).splitlines()}
    assert {"Acc_A", "Acc_B for naive-bayes", "Acc_B for auto"} <= starts
    assert {"prior", "likelihood", "naive-bayes", "auto", "next to", "Mean Acc_B Syn"} <= starts


def test_evaluate_takes_synonyms_from_the_export(file, tmp_path):
    pairs = [json.loads(line) for line in (tmp_path / file).read_text().splitlines()]
    words = tuple(sorted({word for pair in pairs for word in pair["prepositions"]}))
    all_alike = replace(preset(), synonyms=(words,)).to_dict()
    export = {"study": {"vocabulary": all_alike}, "pairs": pairs}
    (tmp_path / "export.json").write_text(json.dumps(export))
    assert as_json("evaluate", file, "--model", "commonest")["acc_a_syn"][0] < 1
    assert as_json("evaluate", "export.json", "--model", "commonest")["acc_a_syn"][0] == 1


def test_train_then_predict(file):
    assert as_json("train", file)["path"] == "pairs.model"
    ranked = as_json("predict", file, "--model", "pairs.model", "--top", 2)
    assert len(ranked) == 60
    assert len(ranked[0]["predictions"]) == 2
    assert ranked[0]["predictions"][0]["preposition"] in ruled_pairs(1)[0].prepositions
    assert len(printed("predict", file, "--model", "pairs.model").splitlines()) == 60


def test_the_background_can_be_left_out(file):
    printed("train", file, "--model", "gaussian-process", "-o", "helped")
    printed("train", file, "--model", "gaussian-process", "-o", "alone", "--no-background")
    assert load("helped").scorer.scale[GEOMETRY_WIDTH:].all()
    assert not load("alone").scorer.scale[GEOMETRY_WIDTH:].any()
    assert as_json("evaluate", file) != as_json("evaluate", file, "--no-background")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("evaluate gone.jsonl", "gone.jsonl"),
        ("evaluate pairs.jsonl --model forest", "Choose from"),
        ("train pairs.jsonl -o pairs.jsonl", "overwrite"),
        ("train pairs.jsonl -o gone/m", "folder that exists"),
        ("predict pairs.jsonl --model pairs.jsonl", "pairs.jsonl: not a Locative model"),
        ("predict --model m", "Name the FILE"),
        ("predict pairs.jsonl --model auto", "takes a model file"),
        ("train --study s --no-background", "is for a FILE"),
    ],
)
def test_bad_input_is_named(file, arguments, reason):
    with pytest.raises(CommandError, match=reason):
        printed(*arguments.split())


def test_a_study_is_trained_and_evaluated_on_unassisted_answers(db, tmp_path):
    study = make_study("s")
    with pytest.raises(CommandError, match="no answers"):
        printed("train", "--study", "s")
    add_answers(study, add_scenes(study, 40))
    add_answers(study, add_scenes(study, 5), arm=Task.Arm.ASSISTED)
    trained = as_json("train", "--study", "s", "-o", tmp_path / "m")
    assert (trained["version"], trained["in_use"], trained["trusted"]) == (1, True, True)
    assert (tmp_path / "m").exists()
    assert len(as_json("predict", "--study", "s")) == 90
    assert as_json("evaluate", "--study", "s", "--model", "prior")["pairs"] == 80
    assert as_json("evaluate", "--study", "s", "--model", "prior", "--assisted")["pairs"] == 90
