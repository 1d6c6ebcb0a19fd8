"""Each measure prints its figures, and the ratios between those of the same run."""

import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests

from benchmarks.production import label_studio
from benchmarks.production.everything import everything
from benchmarks.production.load import Result, drive
from benchmarks.production.site import Annotator, served
from tests.support.services import Postgres
from tests.support.voc import write_voc

CROWD, PAIRS, MILLION = 32, 20_000, 1_000_000
EXPORT = "/api/studies/s/export.json"


def show(name, result, reference=None):
    line = (
        f"  {name:<34}{result.per_second:7.1f} answers/s   median {result.median_ms:6.1f} ms   "
        f"p95 {result.p95_ms:6.1f} ms   errors {result.errors.total()}"
    )
    if reference:
        line += f"   median ×{result.median_ms / reference.median_ms:.2f}"
        line += f"   p95 ×{result.p95_ms / reference.p95_ms:.2f}"
    print(line, *list(result.errors)[:1], flush=True)


def time_label_studio(venv, seconds):
    """Its answers a second, and the seconds that its export takes."""
    with (
        TemporaryDirectory() as folder,
        Postgres() as postgres,
        label_studio.LabelStudio(venv, postgres.new_database(), Path(folder) / "data") as peer,
    ):
        project = peer.new_project(PAIRS)
        postgres.analyse()
        crowd = [label_studio.Annotator(peer, project) for _ in range(CROWD)]
        drive(crowd, seconds=seconds / 4)
        result = drive(crowd, seconds=2 * seconds)
        show(f"{CROWD} annotators", result)
        project = peer.new_project(PAIRS, answered=True)
        postgres.analyse()
        export = min(peer.export_seconds(project) for _ in range(2))
        print(f"  export of {PAIRS:,} answers: {export:.1f} s", flush=True)
    return result.per_second, export


def beside(database, seconds, peer):
    """Answers a second, and the time of an export."""
    with served(database, pairs=PAIRS) as site:
        crowd = site.annotators(CROWD)
        drive(crowd, seconds=seconds / 4)
        result = drive(crowd, seconds=seconds)
    show(f"{CROWD} annotators", result)
    with served(database, "answers_per_pair=1", pairs=PAIRS, answered_share=1) as site:
        export = statistics.median(site.owner().download(EXPORT)[0] for _ in range(9))
    print(f"  export of {PAIRS:,} answers: {export:.3f} s")
    if peer:
        print(f"  ×{result.per_second / peer[0]:.0f} Label Studio's answers a second")
        print(f"  ×{peer[1] / export:.0f} the speed of its export")


def flat(database, seconds, _peer):
    """A lone annotator in studies of different sizes, in turns, so that noise hits all alike."""
    fillings = {
        "a new study of 2,000 pairs": {"pairs": 2000},
        "1,000,000 pairs": {"pairs": MILLION},
        "1,000,000 pairs, 95% done": {
            "pairs": MILLION,
            "answered_share": 0.95,
            "participants": 300,
            "veteran_answers": 20_000,
        },
    }
    with ExitStack() as stack:
        sites = {name: stack.enter_context(served(database, **f)) for name, f in fillings.items()}
        people = {name: Annotator(site) for name, site in sites.items()}
        people["someone with 20,000 answers there"] = Annotator([*sites.values()][-1], "veteran")
        results = {name: Result() for name in people}
        for _ in range(20):
            for name, person in people.items():
                results[name] += drive([person], seconds=seconds / 20, every=seconds / 1500)
    for name, result in results.items():
        show(name, result, next(iter(results.values())))


def busy(database, seconds, _peer):
    """Eight brisk annotators, while something heavy is going on."""
    filling = {"pairs": 100_000, "answered_share": 0.4}
    with (
        TemporaryDirectory() as folder,
        served(database, "suggestions=on", **filling) as site,
        served(database, "answers_per_pair=1", pairs=2 * PAIRS, answered_share=0.5) as smaller,
    ):
        archive = shutil.make_archive(f"{folder}/z", "zip", write_voc(Path(folder) / "v", 5000))
        upload = ("photos.zip", Path(archive).read_bytes())

        def run_job(path, **body):
            reply = requests.post(site.url + path, headers=site.authorization, **body)
            reply.raise_for_status()
            while site.pending_jobs():
                time.sleep(0.5)

        def export_again_and_again(source):
            deadline = time.monotonic() + seconds / 2
            while time.monotonic() < deadline:
                source.owner().download(EXPORT)

        loads = {
            "an import of 5,000 photos": (
                site,
                lambda: run_job("/api/studies/s/imports/", files={"file": upload}),
            ),
            "training": (site, lambda: run_job("/api/studies/s/models/", json={})),
            "exports of 120,000 answers": (site, lambda: export_again_and_again(site)),
            "exports of 20,000 answers": (smaller, lambda: export_again_and_again(smaller)),
        }
        for name, (where, load) in loads.items():
            crowd = where.annotators(8)
            drive(crowd, seconds=1)
            where.settle()
            usual = drive(crowd, seconds=seconds / 2, every=0.2)
            with ThreadPoolExecutor() as pool:
                going = pool.submit(load)
                loaded = drive(crowd, seconds=600, every=0.2, until=going.done)
                going.result()
            show("usual", usual)
            show(f"during {name}", loaded, usual)


def crowd(database, seconds, _peer):
    """500 annotators who each answer every 4 s, beside one who answers as often."""
    with served(database, pairs=PAIRS) as site:
        people = site.annotators(500)
        lone = drive(people[:1], seconds=seconds, every=0.1)
        show("a lone annotator", lone)
        show("500 annotators", drive(people, seconds=2 * seconds, every=4), lone)


def memory(database, seconds, _peer):
    """Of a web worker that has served annotators, and of exporting a million answers."""
    with served(database, pairs=MILLION // 3 + 20_000, answered_share=0.945) as site:
        drive(site.annotators(CROWD), seconds=seconds / 4)
        site.settle()
        workers = site.web_workers()
        print(f"  an idle web worker: {max(_megabytes([worker]) for worker in workers):.0f} MB")
        idle = peak = _megabytes(workers)
        with ThreadPoolExecutor() as pool:
            download = pool.submit(site.owner().download, EXPORT)
            while not download.done():
                helpers = [child for worker in workers for child in worker.children()]
                peak = max(peak, _megabytes(workers + helpers))
                time.sleep(0.1)
        took, size = download.result()
        print(f"  exporting 1,000,000 answers: {peak - idle:.0f} MB more, {took:.1f} s", end="")
        print(f" for {size / 1e6:.0f} MB of JSON")


def _megabytes(processes):
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss / 1e6
    return total


MEASURES = {
    measure.__name__: measure for measure in (beside, flat, busy, crowd, memory, everything)
}
