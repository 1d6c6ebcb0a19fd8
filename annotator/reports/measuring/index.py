"""The sets of pairs that the gallery and the queue filter by."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from annotator.models import Study, Task
from annotator.reports.measuring.layout import Layout
from annotator.reports.review.bitsets import pack_bits
from annotator.reports.review.search import DISPUTED, OPEN_REPORTS, RANK_DIGITS
from annotator.reports.review.statuses import STATUSES, open_reports, reports, with_status
from predictor.agreement.arrays import Floats, Ints
from predictor.agreement.table import AnswerTable, Key

Sets = Iterator[tuple[str, Ints]]


def packed_sets(
    study: Study, table: AnswerTable, layout: Layout, answers: Ints, disagreement: Floats
) -> Iterator[tuple[str, bytes]]:
    """``answers`` and ``disagreement`` line up with the layout's pairs. Empty sets are left out."""
    for sets in (
        _by_dispute(layout.ids, answers, disagreement),
        _by_content(table, layout),
        _by_status(study),
    ):
        yield from ((name, _packed(ids)) for name, ids in sets if len(ids))


def _by_dispute(ids: Ints, answers: Ints, disagreement: Floats) -> Sets:
    yield "all", ids
    yield "status:answered", ids[answers > 0]
    yield "status:unanswered", ids[answers == 0]
    yield "disagreement:none", ids[disagreement == 0]
    yield "disagreement:some", ids[disagreement > 0]
    yield "disagreement:high", ids[disagreement >= DISPUTED]
    # Seven binary digits of disagreement; then, among equals, three of the number of answers.
    rank = np.ceil(np.nan_to_num(disagreement) * 127).astype(int) * 8 + np.minimum(answers, 7)
    for digit in range(RANK_DIGITS):
        yield f"rank:{digit}", ids[rank >> digit & 1 == 1]


def _by_content(table: AnswerTable, layout: Layout) -> Sets:
    item_ids = layout.ids[layout.place_of_item]
    labels = layout.label[np.concatenate([layout.subject, layout.object])]
    yield from _grouped("label", layout.labels, labels, np.tile(layout.ids, 2))
    yield from _grouped("annotator", table.annotators, table.annotator, item_ids[table.item])
    votes = table.counted().votes().tocoo()
    yield from _grouped("preposition", table.sets.labels, votes.col, item_ids[votes.row])


def _by_status(study: Study) -> Sets:
    for status in STATUSES:
        pairs = with_status(study.pairs.all(), status)
        yield f"status:{status}", _array(pairs.values_list("pk", flat=True))
    tasks = study.tasks.all()
    yield OPEN_REPORTS, _array(open_reports(tasks).values_list("pair_id", flat=True))
    reported = list(reports(tasks).values_list("problem", "pair_id"))
    yield "problem:any", _array(pk for _, pk in reported)
    for kind in Task.Problem.values:
        yield f"problem:{kind}", _array(pk for problem, pk in reported if problem == kind)


def _grouped(prefix: str, names: Sequence[Key], group: Ints, ids: Ints) -> Sets:
    order = np.argsort(group, kind="stable")
    ends = np.searchsorted(group[order], np.arange(len(names) + 1))
    for number, name in enumerate(names):
        yield f"{prefix}:{name}", ids[order[ends[number] : ends[number + 1]]]


def _array(ids: Iterable[int]) -> Ints:
    return np.fromiter(ids, np.int64)


def _packed(ids: Ints) -> bytes:
    offset = int(ids.min())
    bits = np.zeros(ids.max() - offset + 1, bool)
    bits[ids - offset] = True
    return pack_bits(offset, np.packbits(bits, bitorder="little").tobytes())
