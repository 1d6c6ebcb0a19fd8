"""One small neural network in NumPy: label embeddings, a hidden layer, a sigmoid for each word.

scikit-learn's network has neither embeddings nor dropout, and PyTorch is too heavy to require.
"""

from typing import NamedTuple

import numpy as np

from predictor.prepositions.arrays import Floats, Integers, sigmoid

HIDDEN = 192
EMBEDDING = 24
_RATE = 6e-3
_DECAY = 0.15
_DROPOUT = 0.15
_LABEL_DROPOUT = 0.2  # also teaches it what to do with a label that it has never seen
_POOL = 2048  # random rows drawn once and reused: drawing them costs more than the step itself


class Weights(NamedTuple):
    embeddings: Floats  # (labels, 3, EMBEDDING): as subject, as object, and in either role
    hidden: Floats  # (inputs + 3 * EMBEDDING, HIDDEN)
    output: Floats  # (HIDDEN, words)
    hidden_bias: Floats
    output_bias: Floats


class Schedule(NamedTuple):
    steps: int
    batch: int
    noise: float  # added to the inputs


def log_odds(weights: Weights, inputs: Floats, labels: Integers) -> Floats:
    odds: Floats = _hidden(weights, _joined(weights, inputs, labels)) @ weights.output
    return odds + weights.output_bias


def learn(
    inputs: Floats, labels: Integers, ticks: Floats, rows: Integers, schedule: Schedule, seed: int
) -> Weights:
    """Fit to the given rows by AdamW, with a rate that rises briefly and then falls to zero."""
    random = np.random.default_rng(seed)
    steps, batch = schedule.steps, min(schedule.batch, len(rows))
    start = _initial(random, inputs.shape[1], int(labels.max()) + 1, ticks[rows])
    # One flat array each, so that a step is a few operations however many layers there are.
    flat = np.concatenate([layer.ravel() for layer in start], dtype=np.float32)
    gradient, momentum, energy = np.zeros((3, len(flat)), np.float32)
    weights, gradients = _layers(flat, start), _layers(gradient, start)
    decayed = flat[: -HIDDEN - ticks.shape[1]]
    kept = (random.random((_POOL + batch, HIDDEN)) > _DROPOUT) / np.float32(1 - _DROPOUT)
    noise = schedule.noise * random.standard_normal((_POOL + batch, inputs.shape[1]), np.float32)
    passes = [random.permutation(rows) for _ in range(steps * batch // len(rows) + 1)]
    batches = np.concatenate(passes)[: steps * batch].reshape(steps, batch)

    for step, (chosen, (a, b)) in enumerate(
        zip(batches, random.integers(_POOL, size=(steps, 2)), strict=True), 1
    ):
        shown = labels[chosen] * (random.random((batch, 2)) > _LABEL_DROPOUT)
        noisy = inputs[chosen] + noise[a : a + batch]
        backpropagate(weights, gradients, noisy, shown, ticks[chosen], kept[b : b + batch])
        rate = _RATE * min(step / (0.05 * steps), (1 - (step - 1) / steps) / 0.95)
        momentum *= 0.9
        momentum += gradient
        energy *= 0.99
        energy += np.square(gradient, out=gradient)
        # The floor also keeps unused embeddings clear of slow subnormal numbers.
        energy += 1e-12
        momentum += 1e-20
        change = np.divide(momentum, np.sqrt(energy, out=gradient), out=gradient)
        change *= rate * (1 - 0.99**step) ** 0.5
        decayed *= 1 - rate * _DECAY
        flat -= change
    return weights


def backpropagate(
    weights: Weights, into: Weights, inputs: Floats, labels: Integers, ticks: Floats, kept: Floats
) -> None:
    """Write the gradient of the mean cross-entropy. ``kept`` scales each hidden unit."""
    joined = _joined(weights, inputs, labels)
    hidden = _hidden(weights, joined)
    hidden *= kept
    error = (sigmoid(hidden @ weights.output + weights.output_bias) - ticks) / len(ticks)
    np.matmul(hidden.T, error, out=into.output)
    error.sum(axis=0, out=into.output_bias)
    error = error @ weights.output.T
    error *= kept
    error *= hidden > 0
    np.matmul(joined.T, error, out=into.hidden)
    error.sum(axis=0, out=into.hidden_bias)

    width = inputs.shape[1]
    embedded = joined[:, width:].reshape(len(ticks), 3, -1)
    error = (error @ weights.hidden[width:].T).reshape(embedded.shape)
    by_role = error[:, :2] + error[:, 2:] * embedded[:, 1::-1]
    size = embedded.shape[2]
    places = (3 * labels + (0, 1))[:, :, None] * size + np.arange(size)
    into.embeddings.fill(0)
    np.add.at(into.embeddings.reshape(-1), places.ravel(), by_role.ravel())
    into.embeddings[:, 2] = into.embeddings[:, 0] + into.embeddings[:, 1]


def _joined(weights: Weights, inputs: Floats, labels: Integers) -> Floats:
    subject, object_ = (
        weights.embeddings[labels[:, role], role] + weights.embeddings[labels[:, role], 2]
        for role in (0, 1)
    )
    return np.concatenate([inputs, subject, object_, subject * object_], axis=1)


def _hidden(weights: Weights, joined: Floats) -> Floats:
    hidden: Floats = joined @ weights.hidden
    hidden += weights.hidden_bias
    return np.maximum(hidden, 0, out=hidden)


def _initial(random: np.random.Generator, width: int, labels: int, ticks: Floats) -> Weights:
    width += 3 * EMBEDDING
    ticked = ticks.sum(axis=0)
    return Weights(
        random.normal(0, 0.1, (labels, 3, EMBEDDING)),
        random.normal(0, width**-0.5, (width, HIDDEN)),
        random.normal(0, 0.01, (HIDDEN, ticks.shape[1])),
        np.zeros(HIDDEN),
        np.log((ticked + 0.5) / (len(ticks) - ticked + 0.5)),
    )


def _layers(flat: Floats, like: Weights) -> Weights:
    parts = np.split(flat, np.cumsum([layer.size for layer in like])[:-1])
    return Weights(*(part.reshape(layer.shape) for part, layer in zip(parts, like, strict=True)))
