"""Time exports over HTTP, their memory, and API pages near the start and the end of a study.

    python -m benchmarks.exporting [--answers 1000000]

It makes a scratch installation. Set DATABASE_URL to an empty database to measure PostgreSQL.
"""

import argparse
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import requests

from benchmarks.importing import Cost, run
from tests.support.installation import Installation

SMALL = 20_000
FORMATS = ("json", "jsonl", "csv")


def filled(answers: int) -> dict[str, int]:
    """Makes the studies "empty", "small" and "large"; returns cursors near the last one's end."""
    import django

    django.setup()
    from annotator.database import prepare_database
    from annotator.models import Study
    from benchmarks.filling import fill

    prepare_database()
    for slug, count, per_pair in (("empty", 0, 1), ("small", SMALL, 1), ("large", answers, 3)):
        study = Study.objects.create(slug=slug, title=slug, answers_per_pair=per_pair)
        if count:
            fill(study, count // per_pair, 1.0)
    lists = {"images": study.images, "pairs": study.pairs, "answers": study.tasks}
    return {name: rows.order_by("-pk")[200].pk for name, rows in lists.items()}


def fastest(session: requests.Session, url: str, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        with session.get(url, stream=True) as reply:
            reply.raise_for_status()
            sum(map(len, reply.iter_content(2**20)))
        times.append(time.perf_counter() - start)
    return min(times)


def cheapest(slug: str, file_format: str, repeats: int) -> Cost:
    command = ("-m", "annotator", "export", f"--study={slug}", f"--format={file_format}")
    return min((run(*command) for _ in range(repeats)), key=lambda cost: cost.cpu)


def measure(installation: Installation, answers: int) -> None:
    # Elsewhere, because a child's peak memory starts at its parent's.
    with ProcessPoolExecutor(1) as pool:
        cursors, session = pool.submit(filled, answers).result(), requests.Session()
    for slug in ("small", "large"):
        token = installation.json("token", "timed", "--study", slug)["token"]
    session.headers["Authorization"] = f"Bearer {token}"
    installation.serve("--no-sweep")
    studies = f"{installation.url}/api/studies"
    for file_format in FORMATS:
        seconds = fastest(session, f"{studies}/small/export.{file_format}", 7)
        print(f"{SMALL:,} answers as {file_format} over HTTP: {seconds:.2f} s")
    for name, cursor in cursors.items():
        first = fastest(session, f"{studies}/large/{name}/", 30)
        deep = fastest(session, f"{studies}/large/{name}/?cursor={cursor}", 30)
        print(
            f"{name}: first page {first * 1000:.1f} ms; last but one {deep / first:.2f} times that"
        )
    empty = cheapest("empty", "json", 5)
    for slug, count, repeats in (("small", SMALL, 5), ("large", answers, 1)):
        for file_format in ("json", "csv"):
            cost = cheapest(slug, file_format, repeats)
            print(
                f"{count:,} answers as {file_format}: {cost.cpu - empty.cpu:.2f} s CPU and "
                f"{cost.megabytes - empty.megabytes:.0f} MB more than none"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--answers", type=int, default=1_000_000)
    answers = parser.parse_args().answers
    database = {name: os.environ[name] for name in ["DATABASE_URL"] if name in os.environ}
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        os.environ.update(LOCATIVE_HOME=str(home), DJANGO_SETTINGS_MODULE="annotator.settings")
        with Installation(home, **database) as installation:
            measure(installation, answers)


if __name__ == "__main__":
    main()
