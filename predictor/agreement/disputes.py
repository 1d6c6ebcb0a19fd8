"""How far the answers to each item are from each other."""

import numpy as np

from predictor.agreement.alpha import mean_distance_to_others
from predictor.agreement.arrays import Floats, ratio, sums
from predictor.agreement.distances import MASI
from predictor.agreement.table import AnswerTable, Key


def disagreement(table: AnswerTable) -> Floats:
    """(items,): the mean MASI distance between two answers, with synonyms merged.

    0 where all mean the same, 1 where no two share a meaning, NaN with fewer than two answers.
    """
    compared = table.merged.comparable()
    summed = sums(compared.item, mean_distance_to_others(compared)[MASI], len(table.items))
    return ratio(summed, compared.answers_per_item).round(9)


def most_disputed(table: AnswerTable, limit: int) -> list[tuple[Key, float]]:
    """Items with any disagreement, worst first; among equals, those with more answers."""
    scores = disagreement(table)
    order = np.lexsort((-table.counted().answers_per_item, -scores))[:limit]
    return [(table.items[item], float(scores[item])) for item in order if scores[item] > 0]
