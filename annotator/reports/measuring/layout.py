"""A study's pairs and objects as arrays, lined up with its table of answers."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from django.db.models import QuerySet

from annotator.models import Region, Study
from predictor.agreement.arrays import Floats, Ints
from predictor.agreement.table import AnswerTable

_CHUNK = 5000


@dataclass(frozen=True)
class Layout:
    ids: Ints  # (pairs,), rising
    wanted: Ints  # (pairs,)
    subject: Ints  # (pairs,), indexes the objects
    object: Ints
    labels: list[str]
    label: Ints  # (objects,), indexes ``labels``
    boxes: Floats  # (objects, 4), in shares of the photo's width and height
    detected: int  # how many objects are model-labelled
    place_of_item: Ints  # (the table's items,), indexes the pairs

    @property
    def paired(self) -> Ints:
        """The objects that are in a pair."""
        return np.unique(np.concatenate([self.subject, self.object]))


def read_layout(study: Study, table: AnswerTable) -> Layout:
    """Call this after reading the table, so that it holds every pair that the table names."""
    pairs = _numbers(study.pairs.values_list("pk", "wanted", "extra", "subject_id", "object_id"), 5)
    pairs = pairs[np.argsort(pairs[:, 0])].astype(np.int64)
    labels: dict[str, int] = {}
    rows = Region.objects.filter(image__study=study).values_list(
        "pk", "label", "score", "x0", "y0", "x1", "y1", "image__width", "image__height"
    )
    coded = (
        (pk, labels.setdefault(label, len(labels)), score is not None, *geometry)
        for pk, label, score, *geometry in rows.iterator(_CHUNK)
    )
    objects = np.fromiter(chain.from_iterable(coded), float).reshape(-1, 9)
    objects = objects[np.argsort(objects[:, 0])]
    return Layout(
        ids=pairs[:, 0],
        # Not the pair's own count, which lags while a change of the setting is applied.
        wanted=np.where(pairs[:, 1] > 0, study.answers_per_pair + pairs[:, 2], 0),
        subject=np.searchsorted(objects[:, 0], pairs[:, 3]),
        object=np.searchsorted(objects[:, 0], pairs[:, 4]),
        labels=list(labels),
        label=objects[:, 1].astype(np.int64),
        boxes=objects[:, 3:7] / np.tile(objects[:, 7:9], 2),
        detected=int(objects[:, 2].sum()),
        place_of_item=np.searchsorted(pairs[:, 0], np.array(table.items, np.int64)),
    )


def _numbers(rows: QuerySet[Any, Any], width: int) -> Ints:
    return np.fromiter(chain.from_iterable(rows.iterator(_CHUNK)), np.int64).reshape(-1, width)
