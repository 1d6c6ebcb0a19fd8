"""The review job's results, as they are packed in the database."""

import zlib
from collections.abc import Iterable
from typing import Any

import orjson

from annotator.models import Study

Json = dict[str, Any]

LABELS_ON_PAGES = 100
_WEIGHTED_A_PART = 64


def pack(value: Any) -> bytes:
    return zlib.compress(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY), 1)


def read_packed(study: Study, names: Iterable[str]) -> dict[str, bytes]:
    rows = study.figures.filter(name__in=list(names)).values_list("name", "packed")
    return {name: bytes(packed) for name, packed in rows}


def read_figures(study: Study, *names: str) -> Json:
    """The keys of these parts together. Empty until the job has run."""
    parts = (orjson.loads(zlib.decompress(part)) for part in read_packed(study, names).values())
    return {key: value for part in parts for key, value in part.items()}


def weighted_part(pair_id: int) -> str:
    """The part that holds this pair's weighted consensus, under its id."""
    return f"weighted:{pair_id // _WEIGHTED_A_PART}"
