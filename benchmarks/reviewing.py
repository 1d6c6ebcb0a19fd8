"""The review pages and the review job on a large study, against a small one.

python -m benchmarks.reviewing [--answers N] [--people N] [--databases URL URL]

Each study has a scratch installation of its own: on SQLite, or in two empty PostgreSQL databases.
"""

import argparse
import multiprocessing
import resource
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from benchmarks.scratch import install

SMALL_ANSWERS, SMALL_PEOPLE = 1830, 30
OPEN_SHARE = 0.02  # of the pairs, left for the annotator who works beside the job
REPEATS = 40
SLUG = "benchmark"
SPAWN = multiprocessing.get_context("spawn")


def make_study(answers: int, people: int):
    from annotator.models import Study
    from benchmarks.filling import fill

    study = Study.objects.create(slug=SLUG, title=SLUG)
    fill(study, round(answers / study.answers_per_pair), 1, people)
    fill(study, round(answers * OPEN_SHARE))
    return study


def run_job(job_id: int, results) -> None:
    from annotator.runtime.child import run_job_in_child

    run_job_in_child(job_id)
    used = resource.getrusage(resource.RUSAGE_SELF)
    results.put((used.ru_utime + used.ru_stime, used.ru_maxrss / 1024))


def time_job(study) -> None:
    """In a process of its own, as under ``serve``, while someone answers ten times a second."""
    from annotator.models import Job
    from annotator.services import jobs
    from tests.support.factories import Annotator

    annotator = Annotator(study)
    queue = annotator.next()

    def answer() -> float:
        nonlocal queue
        time.sleep(0.1)
        started = time.perf_counter()
        if queue["tasks"]:
            queue = annotator.answer(queue["tasks"][0], "near")
        return (time.perf_counter() - started) * 1000

    alone = [answer() for _ in range(100)]
    results, job = SPAWN.SimpleQueue(), jobs.enqueue(study, Job.Kind.REVIEW)
    child = SPAWN.Process(target=run_job, args=[job.pk, results])
    child.start()
    beside = []
    while child.is_alive():
        beside.append(answer())
    job.refresh_from_db()
    assert job.state == Job.State.DONE, job.error
    print("The job: {:.1f} s of CPU time, {:.0f} MB at most".format(*results.get()))
    for name, waits in (("alone", alone), ("beside the job", beside)):
        print(f"An answer {name}: median {statistics.median(waits):.1f} ms, most {max(waits):.0f}")


def prepare(answers: int, people: int) -> dict[str, str]:
    """Leaves figures that a decision has just outdated, the dearest case. Returns the pages."""
    from annotator.services.adjudicating import decide
    from annotator.services.reviewing import review_study

    study = make_study(answers, people)
    if answers == SMALL_ANSWERS:
        review_study(study)
    else:
        time_job(study)
    pair, person = study.pairs.order_by("pk")[40], study.participants.order_by("pk")[3]
    decide(pair, signed_in()[1], "final", prepositions=["near"])
    return {
        "Overview": "",
        "Agreement": "agreement/",
        "Prepositions": "prepositions/",
        "Annotators": "annotators/",
        "Annotators, by speed": "annotators/?sort=speed",
        "One annotator": f"annotators/{person.pk}/",
        "Pairs": "pairs/",
        "Pairs, three filters": "pairs/?label=person&preposition=near&disagreement=some",
        "Pairs, half way down": f"pairs/?page={study.pairs.count() // 48}",
        "One pair": f"pairs/{pair.pk}/",
        "Gold form": f"pairs/{pair.pk}/check/",
        "Adjudicate": "adjudicate/",
    }


@cache
def signed_in():
    from django.contrib.auth.models import User
    from django.test import Client

    # The header keeps the small study from queueing a job, which would slow it.
    client = Client(SERVER_NAME="localhost", headers={"X-Following": "1"})
    user = User.objects.create_superuser("benchmark")
    client.force_login(user)
    return client, user


def time_page(path: str) -> float:
    started = time.perf_counter()
    reply = signed_in()[0].get(f"/studies/{SLUG}/{path}")
    assert reply.status_code == 200, path
    return (time.perf_counter() - started) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    parser.add_argument("--people", type=int, default=5000)
    parser.add_argument("--databases", nargs=2, default=["", ""], metavar="URL")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1, SPAWN, install, (f"{home}/small", options.databases[0])) as small,
    ):
        install(f"{home}/large", options.databases[1])
        small_pages = small.submit(prepare, SMALL_ANSWERS, SMALL_PEOPLE).result()
        large_pages = prepare(options.answers, options.people)
        print(f"{'Best time, ms':24}{SMALL_ANSWERS:>10,}{options.answers:>11,}  ratio")
        for name, path in large_pages.items():
            # In turns, so that a busy machine slows both alike.
            turns = [
                (small.submit(time_page, small_pages[name]).result(), time_page(path))
                for _ in range(REPEATS)
            ]
            best_small, best_large = map(min, zip(*turns, strict=True))
            print(f"{name:24}{best_small:10.1f}{best_large:11.1f}{best_large / best_small:7.2f}")


if __name__ == "__main__":
    main()
