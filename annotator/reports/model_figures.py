"""The figures of the model page. Slow, so the training job works them out and stores them."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from annotator.models import Study, Task
from annotator.models.predictions import ModelVersion
from annotator.models.words import split_words
from annotator.reports.exports.records import shown_words
from annotator.reports.exports.selection import Selection
from annotator.reports.predictions import consensus_pairs, model_of
from predictor.prepositions import evaluate, holdout, train
from predictor.prepositions.effect import Trial, suggestion_effect
from predictor.prepositions.evaluation import evaluate_model, method
from predictor.prepositions.holdout import Candidate, Score
from predictor.prepositions.kinds import PAPER_KINDS
from predictor.scene import Pair

Json = dict[str, Any]

_CURVE_FROM = 20  # answers
_CURVE_STEP = 2.5  # so that the whole curve costs about as much as its last point


def model_figures(
    study: Study,
    version: ModelVersion,
    candidate: Candidate,
    kind: str,
    held_out: Sequence[Pair],
    wanted: Callable[[str], bool],
) -> Json:
    """``version`` is the one in use; ``candidate`` is what this run trained, as ``kind``."""
    model = model_of(version)
    unassisted, assisted = holdout.by_assistance(held_out)
    return {
        "version": version.number,
        "commonest": candidate.commonest,
        "held_out": {
            "unassisted": _figures(holdout.score(model, unassisted)),
            "assisted": _figures(holdout.score(model, assisted)),
            "commonest": _figures(holdout.score_of_word(candidate.commonest, unassisted)),
        },
        "learning_curve": _learning_curve(candidate, kind, unassisted) if unassisted else [],
        "tables": _tables(study, version, wanted),
        "effect": effect_figures(study, wanted),
    }


def effect_figures(study: Study, wanted: Callable[[str], bool]) -> Json | None:
    tasks = Task.objects.filter(study=study).counted().exclude(arm=Task.Arm.PLAIN)
    rows = tasks.exclude(suggestions="").values_list(
        *("participant__pseudonym", "pair__image__name", "pair_id"),
        *("arm", "prepositions", "suggestions", "seconds"),
    )
    as_set: Callable[[tuple[str, ...]], frozenset[str]] = lru_cache(4096)(frozenset)
    trials = [
        Trial(
            *(who, image, pair, arm == Task.Arm.ASSISTED),
            *(as_set(split_words(ticked)), as_set(shown_words(suggested)), seconds),
        )
        for who, image, pair, arm, ticked, suggested, seconds in rows.iterator(5000)
        if wanted(image)
    ]
    if not trials:
        return None
    effect = suggestion_effect(trials)
    figures = asdict(effect)
    figures["followers"] = [person._asdict() for person in effect.followers]
    for name in ("seconds", "overlap", "agreement"):
        arms = {arm: estimate._asdict() for arm, estimate in figures[name].items()}
        figures[name] = arms | {"direction": getattr(effect, name).direction}
    return figures


def _figures(score: Score) -> Json:
    low, high = score.interval
    return {"answers": len(score.hits), "value": score.accuracy, "low": low, "high": high}


def _learning_curve(candidate: Candidate, kind: str, test: Sequence[Pair]) -> list[Json]:
    """Models fitted to ever fewer of the training images, all scored on the same answers."""
    answers = sorted(candidate.answers, key=lambda pair: holdout.lot(pair.image, "curve"))
    points: list[Json] = []
    while not points or len(answers) >= _CURVE_FROM:
        models = {"model": train(answers, kind) if points else candidate.model}
        models["naive-bayes"] = train(answers, "naive-bayes")
        # Of unassisted answers, as everywhere else on the page.
        models["commonest"] = train(holdout.by_assistance(answers)[0] or answers, "commonest")
        scores = {name: _figures(holdout.score(model, test)) for name, model in models.items()}
        points.insert(0, {"answers": len(answers), **scores})
        answers = answers[: int(len(answers) / _CURVE_STEP)]
    return points


def _tables(study: Study, version: ModelVersion, wanted: Callable[[str], bool]) -> list[Json]:
    """The paper's measures, against the consensus of unassisted answers."""
    pairs = consensus_pairs(study, Selection(unassisted=True), wanted)
    tables = []
    if test := [pair for pair in pairs if holdout.is_held_out(pair.image) and pair.prepositions]:
        found = evaluate_model(model_of(version), test, study.vocabulary)
        tables.append({"model": "in use", "method": "held-out images", **found.to_dict()})
    if len({pair.image for pair in pairs if pair.prepositions}) > 1:
        for kind in PAPER_KINDS:
            found = evaluate(pairs, kind, vocabulary=study.vocabulary)
            tables.append({"model": kind, "method": method(kind), **found.to_dict()})
    return tables
