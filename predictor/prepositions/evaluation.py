"""Measure a kind of model on images that it was not trained on."""

from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np

from predictor.errors import InputError
from predictor.prepositions.arrays import Floats, Integers, ranking
from predictor.prepositions.background import has_seen
from predictor.prepositions.kinds import AUTO, PAPER_KINDS, checked_kind
from predictor.prepositions.measures import DEPTH, NO_WORD, Accuracy, measure
from predictor.prepositions.model import Model
from predictor.prepositions.paper import PaperScorer, counts_left_out
from predictor.prepositions.scorers import SCORERS
from predictor.prepositions.table import Examples, answered, ticks_of
from predictor.prepositions.training import train
from predictor.scene import Pair
from predictor.vocabulary import Vocabulary, preset

FOLDS = 5


def evaluate(
    pairs: Sequence[Pair],
    kind: str = AUTO,
    *,
    test: Sequence[Pair] | None = None,
    vocabulary: Vocabulary | None = None,
    background: bool = True,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Accuracy:
    """Accuracy on ``test`` if given; else by leave-one-image-out or folds, as ``method`` says.

    ``vocabulary`` gives the synonym sets, by default the paper's. ``background`` is as for
    ``train``, but never applies to test images that the shipped network learned from.
    """
    scorer = SCORERS.get(checked_kind(kind))
    if test is not None:
        test = answered(test)
        background = background and not has_seen({pair.image for pair in test})
        return evaluate_model(train(pairs, kind, background=background), test, vocabulary)
    pairs = answered(pairs)
    examples = Examples.of(pairs, background)
    if len(examples.image_names) < 2:
        raise InputError("Evaluation needs answered pairs in at least two images, or a test file.")
    if scorer and issubclass(scorer, PaperScorer):
        top, confidence = leave_one_image_out(examples, scorer), None
    else:
        top, confidence = _cross_validate(pairs, examples, kind, progress)
    return measure(top, examples.ticks, examples.words, vocabulary or preset(), confidence)


def method(kind: str) -> str:
    """How ``evaluate`` measures this kind when it has no test pairs."""
    return "leave-one-image-out" if kind in PAPER_KINDS else f"{FOLDS}-fold validation by image"


def evaluate_model(
    model: Model, test: Sequence[Pair], vocabulary: Vocabulary | None = None
) -> Accuracy:
    """Accuracy of a trained model. A word that it never saw counts as missed."""
    test = answered(test)
    words = sorted({*model.prepositions, *(word for pair in test for word in pair.prepositions)})
    top, confidence = _top(model, test, words)
    return measure(top, ticks_of(test, words), words, vocabulary or preset(), confidence)


def leave_one_image_out(examples: Examples, scorer: type[PaperScorer]) -> Integers:
    """Each row's top words, just as a model fitted to all other images would rank them."""
    counts = counts_left_out(examples)
    order = ranking(scorer.left_out(examples), counts)[:, :DEPTH]
    return _padded(np.where(np.take_along_axis(counts, order, axis=1) > 0, order, NO_WORD))


def _cross_validate(
    pairs: Sequence[Pair], examples: Examples, kind: str, progress: Callable[[int, int], None]
) -> tuple[Integers, Floats]:
    top, confidence = np.empty((len(pairs), DEPTH), np.int64), np.empty(len(pairs))
    folds = examples.folds(FOLDS)
    total = int(folds.max()) + 1
    for fold in range(total):
        progress(fold, total)
        rows = folds == fold
        model = train(list(compress(pairs, ~rows)), kind, background=examples.background)
        top[rows], confidence[rows] = _top(model, list(compress(pairs, rows)), examples.words)
    progress(total, total)
    return top, confidence


def _top(model: Model, pairs: Sequence[Pair], words: Sequence[str]) -> tuple[Integers, Floats]:
    """The model's top choices as places in ``words``, and the probability of the first."""
    order, probabilities = model.rank(pairs)
    places = np.array([words.index(word) for word in model.prepositions])
    return _padded(places[order[:, :DEPTH]]), probabilities.max(axis=1)


def _padded(top: Integers) -> Integers:
    return np.pad(top, ((0, 0), (0, DEPTH - top.shape[1])), constant_values=NO_WORD)
