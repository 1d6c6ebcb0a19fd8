"""Time an owner's pages on a small study and on a huge one, in one run.

    python -m benchmarks.setup_pages [--photos 500000]

Both studies are simulated, in a scratch installation on SQLite, so processor time covers it all.
"""

import argparse
import tempfile
import time

from benchmarks.scratch import install
from benchmarks.timing import timed

PAGES = (
    *("setup/", "setup/upload/", "setup/design/", "setup/texts/", "setup/work/"),
    *("setup/recruiting/", "setup/team/", "preview/?step=work"),
    *("participants/", "participants/payments.csv"),
)


def milliseconds(action, runs=3):
    return 1000 * timed(action, runs)[1]


def owner_of(slug, photos, participants):
    from django.contrib.auth.models import User
    from django.test import Client

    from annotator.models import Role, Study
    from annotator.services import access
    from benchmarks.filling import fill

    if not Study.objects.filter(slug=slug).exists():
        study = Study.objects.create(slug=slug, title=slug, pairs_per_participant=30)
        fill(study, 2 * photos, min(0.5, 10 * participants / photos), participants)
        access.grant(study, User.objects.create_user(slug), Role.OWNER)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get(username=slug))
    return client


def measure(slug, photos):
    client = owner_of(slug, photos, max(30, photos // 50))

    def visit(page, **fields):
        path = f"/studies/{slug}/{page}" if page else "/"
        reply = client.post(path, fields) if fields else client.get(path)
        assert reply.status_code in (200, 302), (path, reply.status_code)

    times = {page or "/": milliseconds(lambda page=page: visit(page)) for page in ("", *PAGES)}
    times["save a text"] = milliseconds(lambda: visit("setup/texts/", title=time.time_ns()))
    times["change answers_per_pair"] = milliseconds(
        lambda: visit("setup/work/", answers_per_pair=4), runs=1
    )
    visit("setup/work/", answers_per_pair=3)
    return times


def compare(measure, description):
    """Print the times that ``measure(slug, photos)`` gives for a small study and a huge one."""
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--photos", type=int, default=500_000)
    parser.add_argument("--home", help="keep the studies in this folder, for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        install(options.home or scratch)
        small = measure("small", 300)
        huge = measure("huge", options.photos)
    print(f"{'':<32}{'small, ms':>10}{'huge, ms':>10}{'ratio':>8}")
    for name, base in small.items():
        print(f"{name:<32}{base:>10.0f}{huge[name]:>10.0f}{huge[name] / base:>8.1f}")


if __name__ == "__main__":
    compare(measure, __doc__)
