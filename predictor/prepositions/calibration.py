"""Turn a model's scores into the probability that a person ticks each word."""

from dataclasses import dataclass

import numpy as np

from predictor.prepositions.arrays import Flags, Floats, sigmoid

KNOTS = np.array([-16.0, -9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 5, 9])
_STEP = 0.05  # log odds this close together are fitted as one
_STIFFNESS = 20.0  # with few answers the curve stays a straight line
_PULL = 0.3  # and with almost none it stays where it began


@dataclass(frozen=True)
class Calibration:
    """A rising curve from the model's log odds to true ones, so it never reorders words."""

    heights: Floats  # true log odds at each of KNOTS

    def probabilities(self, scores: Floats) -> Floats:
        return sigmoid(np.interp(_log_odds(scores), KNOTS, self.heights))

    @classmethod
    def fit(cls, scores: Floats, ticks: Flags) -> "Calibration":
        """``scores`` must come from fits that never saw the rows' images."""
        from scipy.optimize import minimize

        bins = np.rint((_log_odds(scores).ravel() - KNOTS[0]) / _STEP).astype(np.int64)
        seen, ticked = np.bincount(bins), np.bincount(bins, ticks.ravel())
        # The unknowns are the height at 0 and the slope between each two knots.
        basis = _basis(KNOTS[0] + _STEP * np.arange(len(seen)))
        start = np.r_[0.0, np.ones(len(KNOTS) - 1)]
        bends = np.diff(np.eye(len(KNOTS))[1:], axis=0)
        penalty = _STIFFNESS * bends.T @ bends + _PULL * np.eye(len(KNOTS))

        def loss(unknowns: Floats) -> tuple[float, Floats]:
            odds, pull = basis @ unknowns, penalty @ (unknowns - start)
            value = seen @ np.logaddexp(0, odds) - ticked @ odds + pull @ (unknowns - start) / 2
            return float(value), basis.T @ (seen * sigmoid(odds) - ticked) + pull

        bounds = [(-20.0, 20.0)] + [(0.01, 5.0)] * (len(KNOTS) - 1)
        best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds)
        return cls(_basis(KNOTS) @ best.x)


def _log_odds(scores: Floats) -> Floats:
    below_one = np.clip(scores, KNOTS[0], -1e-6)
    return np.clip(below_one - np.log(-np.expm1(below_one)), KNOTS[0], KNOTS[-1])


def _basis(points: Floats) -> Floats:
    starts, ends = KNOTS[:-1], KNOTS[1:]
    travelled = np.clip(points[:, None], starts, ends) - np.clip(0, starts, ends)
    return np.column_stack([np.ones(len(points)), travelled])
