"""Which labels are ticked together, and which are ticked instead of each other."""

from dataclasses import dataclass

import numpy as np

from predictor.agreement.arrays import Ints
from predictor.agreement.table import AnswerTable

MAX_LABELS = 60


@dataclass(frozen=True)
class CoTicking:
    """Symmetric counts over the most ticked labels, which stand in the vocabulary's order."""

    labels: list[str]
    together: Ints  # answers with both; the diagonal has each label's ticks
    instead: Ints  # two annotators of one item, each with one of the labels and not the other


def co_ticking(table: AnswerTable) -> CoTicking:
    table = table.counted()
    given = table.set_counts().tocsc()
    ticks = given.sum(axis=0) @ table.sets.members
    shown = np.sort(np.argsort(-ticks, kind="stable")[: min(MAX_LABELS, np.count_nonzero(ticks))])
    members = table.sets.members[:, shown]
    holders = members.T.tocsr()
    votes = (given @ members).tocsr()

    # In an item with a votes for one label, b for the other and c for both, (a − c)(b − c) pairs
    # of annotators choose differently. Its terms are summed over the items one by one.
    together = np.zeros((len(shown), len(shown)))
    instead = (votes.T @ votes).toarray()
    for label in range(len(shown)):
        with_label = holders[[label]].indices
        both = given[:, with_label] @ members[with_label]
        together[label] = both.sum(axis=0)
        own_votes = given[:, with_label].sum(axis=1)
        instead[label] += both.multiply(both - votes).sum(axis=0) - own_votes @ both
    labels = [table.sets.labels[label] for label in shown]
    return CoTicking(labels, together.astype(np.int64), instead.astype(np.int64))


def strongest(labels: list[str], counts: Ints, limit: int) -> list[tuple[str, str, int]]:
    """The pairs of different labels with the highest counts."""
    first, second = np.nonzero(np.triu(counts, k=1))
    order = np.argsort(-counts[first, second], kind="stable")[:limit]
    return [(labels[first[n]], labels[second[n]], int(counts[first[n], second[n]])) for n in order]
