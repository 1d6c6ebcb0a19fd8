"""A study's models, and its pairs as the predictor takes them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from annotator.errors import Conflict, NotFound
from annotator.models import Job, Role, Study
from annotator.models.predictions import ModelFile, ModelReport, ModelState, ModelVersion
from annotator.reports.exports.records import Record, plain_pair, records, records_with_ids
from annotator.reports.exports.selection import Selection
from annotator.reports.exports.snapshot import snapshot
from predictor.batches import batched
from predictor.scene import Answer, Pair

if TYPE_CHECKING:
    from predictor.prepositions import Model

_PAIRS_AT_ONCE = 2000


def find_version(study: Study, number: int | None = None) -> ModelVersion:
    """The version with this number, or else the one in use."""
    if number is None:
        if in_use := ModelState.of(study).in_use:
            return in_use
        raise Conflict(f"The study “{study.slug}” has no model yet. Train one, or borrow one.")
    if version := study.model_versions.filter(number=number).first():
        return version
    raise NotFound(f"The study “{study.slug}” has no model version {number}.")


def model_report(study: Study, role: Role) -> ModelReport | None:
    """The stored figures. What they say of single annotators is for reviewers only."""
    report = ModelReport.objects.filter(pk=study.pk).first()
    if report and report.figures["effect"] and role < Role.REVIEWER:
        report.figures["effect"]["followers"] = []
    return report


def current_run(study: Study) -> Job | None:
    """The training or suggesting job that is running, or else the next one."""
    pending = _runs(study).filter(state__in=Job.PENDING)
    return pending.order_by("-state", "pk").first()


def last_failure(study: Study) -> Job | None:
    """A failed job that no later one of its kind has made good."""
    for kind in (Job.Kind.TRAIN, Job.Kind.SUGGEST):
        last = _runs(study).filter(kind=kind).exclude(finished_at=None).order_by("pk").last()
        if last and last.state == Job.State.FAILED:
            return last
    return None


def _runs(study: Study) -> QuerySet[Job]:
    return study.jobs.filter(kind__in=(Job.Kind.TRAIN, Job.Kind.SUGGEST))


def file_of(version: ModelVersion) -> bytes:
    return bytes(ModelFile.objects.get(pk=version.pk).content)


def model_of(version: ModelVersion) -> "Model":
    return _loaded(version, version.digest)


@lru_cache(maxsize=4)
def _loaded(version: ModelVersion, digest: str) -> "Model":
    """The digest is part of the key because a database may give a deleted row's id again."""
    from predictor.prepositions.files import from_bytes

    return from_bytes(file_of(version), f"Model version {version.number}")


def consensus_pairs(
    study: Study, selection: Selection, wanted: Callable[[str], bool] = lambda image: True
) -> list[Pair]:
    """The pairs of the export with this selection."""
    with snapshot():
        return [plain_pair(r) for r in records(study, selection) if wanted(r["image"])]


def answered_pairs(study: Study, wanted: Callable[[str], bool]) -> list[Pair]:
    """Pairs with their counted answers; a reviewer's answer stands in for them all."""
    with snapshot():
        found = records_with_ids(study, Selection(), verdict=lambda *_: ((), []))
        return [_with_answers(record) for _, record in found if wanted(record["image"])]


def ranked_records(model: "Model", pairs: Sequence[Pair], top: int | None) -> Iterator[Record]:
    """What ``predict`` says of each pair."""
    from predictor.prepositions.suggestions import MAX_SUGGESTIONS, worth_suggesting

    for batch in batched(pairs, _PAIRS_AT_ONCE):
        rankings = model.predict(batch, top and max(top, MAX_SUGGESTIONS + 1))
        for pair, ranked in zip(batch, rankings, strict=True):
            yield {
                "image": pair.image,
                "subject": {"label": pair.subject.label, "box": list(pair.subject.box)},
                "object": {"label": pair.object.label, "box": list(pair.object.box)},
                "predictions": [{"preposition": w, "probability": p} for w, p in ranked[:top]],
                "suggested": [word for word, _ in worth_suggesting(ranked)],
            }


def _with_answers(record: dict[str, Any]) -> Pair:
    pair = plain_pair(record)
    if pair.prepositions:
        return pair
    answers = tuple(
        Answer(answer["annotator"], answer["prepositions"], answer["suggested"])
        for answer in record["answers"]
    )
    return Pair(pair.image, pair.width, pair.height, pair.subject, pair.object, (), answers)
