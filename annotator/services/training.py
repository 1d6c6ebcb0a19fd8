"""One training run for a study: fit a candidate, judge it on held-out images, store it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from annotator.database import writing
from annotator.models import Job, Study
from annotator.models.predictions import ModelFile, ModelReport, ModelState, ModelVersion
from annotator.reports.model_figures import model_figures
from annotator.reports.predictions import answered_pairs, model_of
from annotator.services.model_choice import add_version, changing_state, digest_of
from annotator.services.progress import Progress
from annotator.services.schedules.training import tally
from predictor.errors import InputError
from predictor.prepositions import holdout
from predictor.prepositions.files import to_bytes
from predictor.prepositions.holdout import Candidate, Score
from predictor.prepositions.kinds import AUTO
from predictor.scene import Pair

MAX_ANSWERS = 150_000  # of more, a run takes a stable sample of the images
ENOUGH_TO_JUDGE_A_LOAN = 30  # held-out answers

Verdict = ModelVersion.Verdict


@dataclass(frozen=True)
class _Contest:
    """Three scores on the same held-out answers."""

    candidate: Score
    commonest: Score
    in_use: Score | None
    candidate_is_proven: bool


def run_train_job(job: Job, progress: Progress) -> dict[str, Any]:
    version = train_study(job.study, progress, job.arguments.get("model"))
    return {"version": version.number}


def train_study(study: Study, progress: Progress, kind: str | None = None) -> ModelVersion:
    """Returns the version that was trained, whether or not it was put in use."""
    progress.start("Reading answers")
    counted = tally(study)
    with changing_state(study) as state:
        state.tried_answers, state.tried_exclusions = counted.answers, counted.exclusions
    kind = kind or state.kind
    share = MAX_ANSWERS / max(counted.answers, 1)

    def wanted(image: str) -> bool:
        return share >= 1 or holdout.lot(image, "sample") < share

    answers = holdout.single_answers(answered_pairs(study, wanted))
    held_out = [pair for pair in answers if holdout.is_held_out(pair.image)]
    learned = [pair for pair in answers if not holdout.is_held_out(pair.image)]
    if not learned:
        _distrust_own_model(study)
        raise InputError(
            "All answers so far are on held-out images: there is nothing to learn from yet."
            if answers
            else "The study has no answers to learn from."
        )
    progress.start(f"Training on {len(learned):,} answers")
    candidate = holdout.train_candidate(learned, kind)
    progress.start("Testing on held-out images")
    # Assisted answers lean toward the version in use, so they judge only where no others can.
    version, in_use = _judge(study, candidate, holdout.by_assistance(held_out)[0] or held_out)
    progress.start("Working out the learning curve and tables")
    figures = model_figures(study, in_use, candidate, kind, held_out, wanted)
    figures |= {"answers": len(answers), "sampled": share < 1}
    with writing():
        ModelReport(study=study, figures=figures).save()
    return version


def _judge(
    study: Study, candidate: Candidate, test: Sequence[Pair]
) -> tuple[ModelVersion, ModelVersion]:
    """Store the candidate. Returns its version, and the version now in use."""
    content = to_bytes(candidate.model)
    own = holdout.score(candidate.model, test)
    commonest = holdout.score_of_word(candidate.commonest, test)
    proven = holdout.beyond_luck(candidate.lead, own.lead_over(commonest))
    while True:
        rival = ModelState.of(study).in_use
        contest = _Contest(own, commonest, _score(rival, test), proven)
        with changing_state(study) as state:
            if state.in_use != rival:
                continue  # an owner changed it while it was being scored
            verdict = _verdict(state, contest, candidate.model.kind)
            # A job that runs twice, or over unchanged answers, adds no second copy.
            version = study.model_versions.filter(digest=digest_of(content)).last() or add_version(
                study,
                content,
                kind=candidate.model.kind,
                verdict=verdict,
                answers=len(candidate.answers),
                assisted_answers=candidate.assisted,
                beats_commonest=proven,
                held_out_answers=len(test),
                accuracy=own.accuracy,
                previous_accuracy=contest.in_use.accuracy if contest.in_use else None,
                commonest_accuracy=commonest.accuracy,
            )
            if version == rival and contest.in_use is None:
                ModelFile(version=version, content=content).save()  # its damaged file, made anew
            if verdict == Verdict.ADOPTED or rival is None:
                state.in_use, state.trusted = version, proven
            else:
                state.trusted = _stays_trusted(state, contest, rival == version)
            return version, state.in_use or version


def _verdict(state: ModelState, contest: _Contest, kind: str) -> str:
    if state.in_use is None:
        return Verdict.ADOPTED
    if state.frozen or state.kind not in (AUTO, kind):
        return Verdict.KEPT_OUT
    if contest.in_use is None:
        return Verdict.ADOPTED
    if state.kind not in (AUTO, state.in_use.kind) and not state.in_use.borrowed_from:
        return Verdict.ADOPTED  # the first of a newly pinned kind
    if contest.candidate.hits.sum() < contest.in_use.hits.sum():
        return Verdict.WORSE
    if state.trusted and (not contest.candidate_is_proven or _too_early(state, contest)):
        return Verdict.UNPROVEN
    return Verdict.ADOPTED


def _stays_trusted(state: ModelState, contest: _Contest, is_candidate: bool) -> bool:
    """A version that stays in use must go on beating the commonest preposition."""
    if contest.in_use is None:
        return False
    if is_candidate and contest.candidate_is_proven:
        return True
    lead = contest.in_use.lead_over(contest.commonest)
    return holdout.beyond_luck(lead) or (
        state.trusted and (lead.sum() > 0 or _too_early(state, contest))
    )


def _too_early(state: ModelState, contest: _Contest) -> bool:
    is_loan = bool(state.in_use and state.in_use.borrowed_from)
    return len(contest.candidate.hits) < (ENOUGH_TO_JUDGE_A_LOAN if is_loan else 1)


def _score(version: ModelVersion | None, test: Sequence[Pair]) -> Score | None:
    """None also for a file that can no longer be read, which any new model may replace."""
    try:
        return holdout.score(model_of(version), test) if version else None
    except InputError:
        return None


def _distrust_own_model(study: Study) -> None:
    """Everyone that it learned from has since been excluded."""
    with changing_state(study) as state:
        state.trusted &= bool(state.in_use and state.in_use.borrowed_from)
        ModelReport.objects.filter(pk=study.pk).delete()
