"""Everything that the review job stores, each part packed under its name."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from annotator.models import Study
from annotator.reports.measuring import usage
from annotator.reports.measuring.index import packed_sets
from annotator.reports.measuring.layout import read_layout
from annotator.reports.measuring.pace import progress_of
from annotator.reports.measuring.scorecards import pairwise_grid
from annotator.reports.review.stored import LABELS_ON_PAGES, Json, answers_mark, pack, weighted_part
from predictor.agreement.alpha import alpha
from predictor.agreement.arrays import Floats
from predictor.agreement.consensus import ITEM_RULES
from predictor.agreement.decisions import Consensus
from predictor.agreement.disputes import disagreement
from predictor.agreement.table import AnswerTable

# What the report says about single annotators is for reviewers, and is large.
_ON_PEOPLE = ("annotators", "annotator_pairs", "annotator_pairs_left_out")
_ON_WORDS = ("prepositions", "co_ticking")
_BANDS = (0.25, 0.5, 0.75, 1)


def packed_parts(study: Study, table: AnswerTable, report: Json) -> Iterator[tuple[str, bytes]]:
    layout = read_layout(study, table)
    answers, disputes = np.zeros(len(layout.ids), int), np.full(len(layout.ids), np.nan)
    answers[layout.place_of_item] = table.counted().answers_per_item
    disputes[layout.place_of_item] = disagreement(table)
    labels = usage.label_counts(layout)
    simulated = set(study.participants.filter(simulated=True).values_list("pseudonym", flat=True))
    parts = {
        "headline": {
            **{key: report[key] for key in report if key not in (*_ON_PEOPLE, *_ON_WORDS)},
            "simulated": any(name in simulated for name in table.annotators),
            "alpha_without_flagged": _alpha_without_flagged(table, report),
            "disagreement_bands": _bands(disputes),
        },
        "people": {key: report[key] for key in _ON_PEOPLE},
        "words": {key: report[key] for key in _ON_WORDS},
        "pairwise": {"pairwise": pairwise_grid(report)},
        "progress": {"progress": progress_of(study, table, layout, answers)},
        "usage": {
            "preposition_counts": usage.preposition_counts(table),
            "top_labels": labels[:LABELS_ON_PAGES],
            "model_labelled_objects": layout.detected,
        },
        "labels": {"label_counts": labels},
        "places": {"places": usage.places(table, layout)},
    }
    yield from ((name, pack(part)) for name, part in parts.items())
    yield from packed_sets(study, table, layout, answers, disputes)
    if study.consensus not in ITEM_RULES:
        yield from _weighted(study, table)


def _alpha_without_flagged(table: AnswerTable, report: Json) -> float | None:
    """What MASI with synonyms merged would be if everyone with a flag were excluded."""
    people = report["annotators"]
    flagged = {one["annotator"] for one in people if one["flags"] and not one["excluded"]}
    if not flagged:
        return None
    is_flagged = np.array([name in flagged for name in table.annotators])
    rest = table.where(~is_flagged[table.annotator] & ~table.assisted)
    return alpha(rest.merged, resamples=0).alpha["masi"]


def _bands(disputes: Floats) -> list[Json]:
    """Pairs with no disagreement, with each quarter of it, and with no meaning in common."""
    known = disputes[np.isfinite(disputes)]
    band = np.where(known == 0, 0, 1 + np.searchsorted(_BANDS, known, side="right"))
    names = ("0", "under 0.25", "0.25 to 0.5", "0.5 to 0.75", "0.75 to 1", "1")
    counts = np.bincount(band, minlength=len(names)).tolist()
    return [{"disagreement": name, "pairs": n} for name, n in zip(names, counts, strict=True)]


def _weighted(study: Study, table: AnswerTable) -> Iterator[tuple[str, bytes]]:
    everyone, unassisted = Consensus(table, study.consensus), None
    if table.assisted.any():
        unassisted = Consensus(table.where(~table.assisted), study.consensus)
    for name, ids in groupby(sorted(map(int, table.items)), weighted_part):
        part = {}
        for pk in ids:
            chances = {word: round(p, 2) for word, p in everyone.probabilities(pk).items()}
            part[str(pk)] = _fit(everyone, pk) | {"probabilities": chances}
            if unassisted:
                part[str(pk)]["unassisted"] = _fit(unassisted, pk)
        yield name, pack(part)


def _fit(consensus: Consensus, pk: int) -> Json:
    return {"answers": answers_mark(consensus.answers(pk)), "prepositions": consensus.labels(pk)}
