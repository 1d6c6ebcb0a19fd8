"""Turn a model's scores into the probability that a person ticks each word."""

from dataclasses import dataclass

import numpy as np

from predictor.prepositions.arrays import Flags, Floats, Integers, sigmoid

KNOTS = np.array([-16.0, -9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 5, 9])
_STEP = 0.05  # log odds this close together are fitted as one
_STIFFNESS = 20.0  # with few answers the curve stays a straight line
_PULL = 0.3  # and with almost none it stays where it began


@dataclass(frozen=True)
class Calibration:
    """Rising curves from the model's log odds to true ones, so they never reorder words.

    The first choice has its own curve: coming first is evidence, and that is what people see.
    """

    heights: Floats  # (2, KNOTS): true log odds for the first choice, and for the others

    def probabilities(self, scores: Floats, choices: Integers) -> Floats:
        odds, first = _log_odds(scores), (np.arange(len(scores)), choices)
        top = np.interp(odds[first], KNOTS, self.heights[0])
        true = np.minimum(np.interp(odds, KNOTS, self.heights[1]), top[:, None])
        true[first] = top
        return sigmoid(true)

    @classmethod
    def fit(cls, scores: Floats, choices: Integers, ticks: Flags) -> "Calibration":
        """``scores`` must come from fits that never saw the rows' images."""
        odds, first = _log_odds(scores), choices[:, None] == np.arange(scores.shape[1])
        return cls(np.array([_curve(odds[cells], ticks[cells]) for cells in (first, ~first)]))


def _curve(odds: Floats, ticks: Flags) -> Floats:
    from scipy.optimize import minimize

    bins = np.rint((odds - KNOTS[0]) / _STEP).astype(np.int64)
    seen, ticked = np.bincount(bins), np.bincount(bins, ticks)
    # The unknowns are the height at 0 and the slope between each two knots.
    basis = _basis(KNOTS[0] + _STEP * np.arange(len(seen)))
    start = np.r_[0.0, np.ones(len(KNOTS) - 1)]
    bends = np.diff(np.eye(len(KNOTS))[1:], axis=0)
    penalty = _STIFFNESS * bends.T @ bends + _PULL * np.eye(len(KNOTS))

    def loss(unknowns: Floats) -> tuple[float, Floats]:
        true, pull = basis @ unknowns, penalty @ (unknowns - start)
        value = seen @ np.logaddexp(0, true) - ticked @ true + pull @ (unknowns - start) / 2
        return float(value), basis.T @ (seen * sigmoid(true) - ticked) + pull

    bounds = [(-20.0, 20.0)] + [(0.01, 5.0)] * (len(KNOTS) - 1)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds)
    heights: Floats = _basis(KNOTS) @ best.x
    return heights


def _log_odds(scores: Floats) -> Floats:
    below_one = np.clip(scores, KNOTS[0], -1e-6)
    return np.clip(below_one - np.log(-np.expm1(below_one)), KNOTS[0], KNOTS[-1])


def _basis(points: Floats) -> Floats:
    starts, ends = KNOTS[:-1], KNOTS[1:]
    travelled = np.clip(points[:, None], starts, ends) - np.clip(0, starts, ends)
    return np.column_stack([np.ones(len(points)), travelled])
