"""The review job's results, as they are packed in the database."""

import zlib
from collections.abc import Iterable, Sequence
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


class StoredConsensus:
    """The job's weighted consensus for some pairs."""

    def __init__(self, study: Study, pair_ids: Iterable[int], *, unassisted: bool = False) -> None:
        self._fits = read_figures(study, *set(map(weighted_part, pair_ids)))
        self._unassisted = unassisted

    def of(self, pair_id: int, answers: Sequence[Sequence[str]]) -> Json | None:
        """Its ``prepositions`` and ``probabilities``; None until the job has seen these answers."""
        fit: Json | None = self._fits.get(str(pair_id))
        if fit and self._unassisted:
            fit = fit.get("unassisted", fit)
        return fit if fit and fit["answers"] == answers_mark(answers) else None


def answers_mark(answers: Iterable[Sequence[str]]) -> int:
    """Changes with any answer, but not with the order of the answers or of their words."""
    return zlib.crc32(orjson.dumps(sorted(map(sorted, answers))))
