"""The whole agreement report as JSON-ready data, for the command, the API and the pages."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from predictor.agreement.alpha import NO_ANSWERS, alpha, alpha_by_label
from predictor.agreement.arrays import Ints
from predictor.agreement.co_ticking import co_ticking, strongest
from predictor.agreement.disputes import most_disputed
from predictor.agreement.flags import flags_for, typical_annotator
from predictor.agreement.pairwise import MAX_PAIRS, alpha_by_pair
from predictor.agreement.quality import Gold, annotator_quality
from predictor.agreement.reading import HOW_TO_READ, summary
from predictor.agreement.table import AnswerTable

TOP = 20
_ALL_ASSISTED = "Every answer so far was given with suggestions in view, and those stand apart."

Json = dict[str, Any]


def agreement_report(
    table: AnswerTable,
    *,
    gold: Gold | None = None,
    all_pairs: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Json:
    """Every figure, under the keys that docs/agreement.md lists.

    Agreement and co-ticking use unassisted answers; quality and disputes use assisted ones too.
    """
    unassisted = table.where(~table.assisted)
    if_empty = _ALL_ASSISTED if len(table.counted()) else NO_ANSWERS
    parts: list[Callable[[], Json]] = [
        lambda: _alphas(unassisted, if_empty),
        lambda: {"counts": _counts(table), "assisted": _alphas(table.where(table.assisted))},
        lambda: {"prepositions": _prepositions(unassisted)},
        lambda: _annotators(table, gold),
        lambda: _pairs(unassisted, None if all_pairs else MAX_PAIRS),
        lambda: {"co_ticking": _co_ticking(unassisted)},
        lambda: {"most_disputed": _disputes(table), "how_to_read": dict(HOW_TO_READ)},
    ]
    report: Json = {}
    for done, part in enumerate(parts):
        progress(done, len(parts))
        report |= part()
    return report


def _alphas(table: AnswerTable, if_empty: str = NO_ANSWERS) -> Json:
    as_ticked = merged = alpha(table)
    if not len(table.counted()):
        as_ticked = merged = replace(as_ticked, undefined=if_empty)
    elif table.merged.sets.words != table.sets.words:
        merged = alpha(table.merged)
    return {**asdict(as_ticked), "synonyms_merged": asdict(merged), "summary": summary(merged)}


def _counts(table: AnswerTable) -> Json:
    counted = table.counted()
    return {
        "answers": len(counted),
        "assisted": int(counted.assisted.sum()),
        "excluded": len(table) - len(counted),
        "items": len(np.unique(counted.item)),
        "images": len(np.unique(counted.image_of[counted.item])),
        "annotators": len(np.unique(counted.annotator)),
        "labels_per_answer": float(table.sets.sizes[counted.answer].mean()) if counted else None,
    }


def _prepositions(table: AnswerTable) -> list[Json]:
    merged = {found.label: found.alpha for found in alpha_by_label(table.merged, resamples=0)}
    return [
        {**asdict(found), "alpha_merged": merged[table.vocabulary.meaning(found.label)]}
        for found in alpha_by_label(table)
    ]


def _annotators(table: AnswerTable, gold: Gold | None) -> Json:
    crowd = annotator_quality(table, gold)
    typical = typical_annotator(crowd)
    people = [
        {**vars(person), "flags": [asdict(flag) for flag in flags_for(person, typical)]}
        for person in crowd
    ]
    return {"annotators": people, "typical_annotator": asdict(typical)}


def _pairs(table: AnswerTable, limit: int | None) -> Json:
    pairs, total = alpha_by_pair(table, limit)
    return {
        "annotator_pairs": [vars(pair) for pair in pairs],
        "annotator_pairs_left_out": total - len(pairs),
    }


def _co_ticking(table: AnswerTable) -> Json:
    found = co_ticking(table)
    meaning = table.vocabulary.meaning

    def top(counts: Ints) -> list[Json]:
        return [
            {"first": a, "second": b, "count": count, "synonyms": meaning(a) == meaning(b)}
            for a, b, count in strongest(found.labels, counts, TOP)
        ]

    return {
        "labels": found.labels,
        "together": found.together.tolist(),
        "instead": found.instead.tolist(),
        "top_together": top(found.together),
        "top_instead": top(found.instead),
    }


def _disputes(table: AnswerTable) -> list[Json]:
    worst = most_disputed(table, TOP)
    return [{"item": item, "name": str(item), "disagreement": score} for item, score in worst]
