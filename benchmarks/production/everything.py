"""Every page, endpoint and command, at the paper's size and at 100 times that."""

import os
import statistics
import time
from collections import defaultdict

import requests

from benchmarks.production.site import served
from tests.support.installation import Installation
from tests.support.services import Postgres
from tests.support.voc import write_voc

PAPER = {"pairs": 2000, "participants": 30}
LARGE = {"pairs": 200_000, "participants": 3000}

_ROUTES = """sorted(
    entry[0][0][0] for name, entry in __import__('django').urls.get_resolver().reverse_dict.items()
    if isinstance(name, str))"""
_COMMANDS = (
    "study s",
    "token reader --study s",
    "export --study s --format jsonl -o {folder}/export.jsonl",
    "agreement --study s",
    "consensus --study s",
    "evaluate --study s --model naive-bayes",
    "train --study s -o {folder}/s.model",
    "predict {folder}/export.jsonl --model {folder}/s.model",
    "describe --study s",
    "release --study s --organisation Benchmark --licence cc0-1.0",
    "backup {folder}/backup.zip",
)


def everything(database, _seconds, _peer):
    small, large = (_time_all(database, size) for size in (PAPER, LARGE))
    print(f"  {'':<62}{'2,000 pairs':>13}{'200,000 pairs':>15}")
    for name in sorted(small.keys() & large.keys(), key=large.get, reverse=True):
        times = f"{1000 * small[name]:10.0f} ms{1000 * large[name]:12.0f} ms"
        print(f"  {name:<62}{times}   ×{large[name] / small[name]:.1f}")


def _time_all(database, size):
    with served(database, answered_share=0.95, **size) as site:
        times = _time_commands(site.installation, size["pairs"] // 2)
        site.settle()
        return times | _time_addresses(site)


def _time_commands(installation, photos):
    folder, times = installation.home.parent, {}
    for command in _COMMANDS:
        words = [word.format(folder=folder) for word in command.split()]
        times[f"locative {words[0]}"] = _seconds(installation.run, *words)
    with Postgres() as postgres:
        on_postgres = "DATABASE_URL" in installation.environment
        environment = {"DATABASE_URL": postgres.new_database()} if on_postgres else {}
        empty = Installation(folder / "restored", **environment)
        times["locative restore"] = _seconds(empty.run, "restore", folder / "backup.zip")
        voc = write_voc(folder / "voc", photos)
        times["locative import"] = _seconds(empty.run, "import", voc, "--study", "new")
    os.sync()
    return times


def _time_addresses(site):
    """Each address that takes a GET, signed in as an administrator."""
    browser, times = requests.Session(), {}
    site.installation.sign_in(browser)
    for route in site.installation.evaluate(_ROUTES):
        path = route % defaultdict(lambda: 1, slug="s", key=site.key)  # 1: the first of its kind
        address = f"{site.url}/{path}"
        start = time.perf_counter()
        status = browser.get(address, allow_redirects=False).status_code
        first = time.perf_counter() - start
        if status >= 500:
            print(f"  /{path} failed with {status}")
        elif status == 200:
            again = [_seconds(browser.get, address) for _ in range(9 if first < 3 else 0)]
            times[f"/{path.replace(site.key, 'KEY')}"] = statistics.median(again or [first])
    return times


def _seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start
