"""How far a study's stored figures lag behind its data."""

import hashlib
from dataclasses import dataclass

import orjson
from django.db.models import Sum

from annotator.models import Job, Ledger, Study
from annotator.models.review import Review
from annotator.reports.versions import data_version

# In pairs and answers. Up to here, figures cost well under a second.
SMALL_STUDY = 15_000
_TOLERATED_LAG = 0.1  # as a share of all changes so far


def design_of(study: Study) -> str:
    settings = (study.vocabulary_data, study.consensus, study.answers_per_pair)
    return hashlib.sha256(orjson.dumps(settings, option=orjson.OPT_SORT_KEYS)).hexdigest()


@dataclass(frozen=True)
class Freshness:
    review: Review | None
    job: Job | None  # the running review job, else the latest
    version: int
    edits: int
    design: str
    size: int  # pairs and answers

    @property
    def is_small(self) -> bool:
        return self.size <= SMALL_STUDY

    @property
    def is_fresh(self) -> bool:
        return self.covers(self.version)

    @property
    def is_outdated(self) -> bool:
        """Behind by more than new answers: by an exclusion, decision, import or setting."""
        review = self.review
        return review is None or (review.edits, review.design) != (self.edits, self.design)

    @property
    def newer_answers(self) -> int:
        """Answers, corrections and skips that the figures do not hold yet."""
        seen = self.review.version - self.review.edits if self.review else 0
        return max(self.version - self.edits - seen, 0)

    @property
    def is_far_behind(self) -> bool:
        review = self.review
        if review is None or review.design != self.design:
            return True
        return self.version - review.version > _TOLERATED_LAG * review.version

    @property
    def is_updating(self) -> bool:
        return self.job is not None and self.job.is_pending

    @property
    def error(self) -> str:
        return self.job.error if self.job and not self.is_fresh else ""

    def covers(self, version: int) -> bool:
        review = self.review
        return review is not None and review.version >= version and review.design == self.design


def freshness_of(study: Study) -> Freshness:
    # The job is read first: if it has ended by then, its results are seen too.
    jobs = list(study.jobs.filter(kind=Job.Kind.REVIEW).order_by("-pk")[:2])
    job = next((job for job in jobs if job.state == Job.State.RUNNING), jobs[0] if jobs else None)
    review = Review.objects.filter(pk=study.pk).first()
    edits, pairs = Ledger.objects.values_list("edits", "pair_count").get(pk=study.pk)
    size = review.size if review else 0
    if size <= SMALL_STUDY:  # a study never becomes small again, so a large one is not counted
        size = pairs + study.participants.aggregate(all=Sum("answered", default=0))["all"]
    return Freshness(review, job, data_version(study), edits, design_of(study), size)
