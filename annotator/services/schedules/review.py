"""When a review job is due."""

from datetime import timedelta

from django.utils import timezone

from annotator.models import Job, Study
from annotator.reports.review.freshness import Freshness, freshness_of
from annotator.services import jobs

# Starting a job costs about a second. Whoever looks at a small study does not wait for this.
SHORTEST_REST = timedelta(seconds=30)
REST_AFTER_FAILURE = timedelta(minutes=5)
# However busy a study is, its figures take no more of one core than this.
SHARE_OF_TIME = 0.05


def schedule(study: Study) -> bool:
    freshness = freshness_of(study)
    if freshness.is_fresh or not freshness.size:
        return True
    job = freshness.job
    if job is None or (job.finished_at and timezone.now() >= job.finished_at + _rest(freshness)):
        jobs.enqueue(study, Job.Kind.REVIEW)
    return False


def _rest(freshness: Freshness) -> timedelta:
    if freshness.error:
        return REST_AFTER_FAILURE
    cost = timedelta(seconds=freshness.review.seconds if freshness.review else 0)
    return max(SHORTEST_REST, cost * (1 / SHARE_OF_TIME - 1))
