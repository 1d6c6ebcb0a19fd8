"""The one Celery task."""

from annotator.celery import app
from annotator.services import jobs


@app.task(name="locative.run_job")
def run_job(job_id: int) -> None:
    jobs.run_job(job_id)
