"""What an owner can decide about a study's model. Nothing here trains, or loads NumPy."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Max

from annotator.database import writing
from annotator.errors import Conflict
from annotator.models import Job, Study
from annotator.models.predictions import ModelFile, ModelState, ModelVersion
from annotator.reports.predictions import file_of, find_version, model_of
from annotator.services import jobs
from annotator.services.suggesting import queue_if_stale
from predictor.prepositions.kinds import checked_kind
from predictor.vocabulary import NONE


@contextmanager
def changing_state(study: Study) -> Iterator[ModelState]:
    """The study's state, locked. It is saved at the end, and the suggestions follow it."""
    with writing():
        state, _ = ModelState.objects.select_for_update().get_or_create(study=study)
        yield state
        state.save()
        queue_if_stale(study, state)


def retrain(study: Study, kind: str | None = None) -> Job:
    """Queue a run: of the study's own kind, unless another is named for this once."""
    arguments = {"model": checked_kind(kind)} if kind else {}
    return jobs.enqueue(study, Job.Kind.TRAIN, **arguments)


def pin_kind(study: Study, kind: str) -> None:
    """From now on train this kind, and use it even if another did better."""
    with changing_state(study) as state:
        state.kind, state.frozen = checked_kind(kind), False
        if state.tried_answers:
            retrain(study)


def use_version(study: Study, number: int) -> None:
    """Go back to a version, and keep it until ``resume``."""
    version = find_version(study, number)
    with changing_state(study) as state:
        if state.in_use != version:
            state.in_use, state.trusted = version, version.beats_commonest
        state.frozen = True
        if state.tried_answers:
            retrain(study)  # so that the figures are this version's


def resume(study: Study) -> None:
    """Let better versions replace the one in use again."""
    pin_kind(study, ModelState.of(study).kind)


def borrow(study: Study, lender: Study) -> ModelVersion:
    """Copy another study's model. It serves until one trained here does as well."""
    source = ModelState.of(lender)
    if lender == study or not (source.in_use and source.trusted):
        raise Conflict(
            f"“{lender.slug}” has no model to lend that beats the commonest preposition."
        )
    model = model_of(source.in_use)
    ticks = dict(zip(model.prepositions, model.counts.tolist(), strict=True)) | {NONE: 0}
    if 2 * sum(ticks.get(word, 0) for word in study.vocabulary.prepositions) < sum(ticks.values()):
        raise Conflict(f"The model of “{lender.slug}” mostly uses words that this study lacks.")
    content = file_of(source.in_use)
    with changing_state(study) as state:
        state.in_use = add_version(
            study,
            content,
            kind=model.kind,
            verdict=ModelVersion.Verdict.BORROWED,
            borrowed_from=f"{lender.slug}, version {source.in_use.number}",
            answers=source.in_use.answers,
            assisted_answers=source.in_use.assisted_answers,
            beats_commonest=True,
        )
        state.trusted, state.frozen = True, False
        if state.tried_answers:
            retrain(study)
        return state.in_use


def add_version(study: Study, content: bytes, **fields: Any) -> ModelVersion:
    """Call it inside ``changing_state``, whose lock keeps the numbers in step."""
    number = (study.model_versions.aggregate(last=Max("number"))["last"] or 0) + 1
    version = study.model_versions.create(number=number, digest=digest_of(content), **fields)
    ModelFile.objects.create(version=version, content=content)
    return version


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
