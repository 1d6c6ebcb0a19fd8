"""A study with a little of everything that an export must get right, and ways to read it."""

import csv
import io
import json
import zipfile

from django.core.files.storage import default_storage

from annotator.models import Task
from annotator.reports.exports.files import write_export
from annotator.reports.exports.selection import Selection
from annotator.services.adjudicating import decide
from annotator.services.queue.excluding import exclude, withdraw
from tests.support.factories import Annotator, make_study, make_user

PLATFORM_IDS = [f"5f1c9a7e3b2d4c6f8a0b1e2{number}" for number in range(5)]
EMAIL = "ada@example.org"
CREDIT = {"organisation": "A lab", "licence": "cc-by-4.0"}


def mixed_study(slug="pets"):
    """Eight ordered pairs, of which the last two have no answer.

    a1 ticks "on" and "near" for the first six, and saw a suggestion each time. a2 ticks "on" for
    four, and a3 "under" for two. a4 is excluded, a5 withdrew, and pair four is adjudicated.
    """
    study = make_study(slug, images=4, answers_per_pair=5, ask_best=True)
    plans = [(6, ["on", "near"]), (4, ["on"]), (2, ["under"]), (2, ["behind"]), (2, ["far from"])]
    people = [Annotator(study, external_id) for external_id in PLATFORM_IDS]
    for person, (count, words) in zip(people, plans, strict=True):
        for _ in range(count):
            person.answer(person.next()["tasks"][0], *words, best=words[0])
    people[0].participant.tasks.update(arm=Task.Arm.ASSISTED, suggestions='[["on", 0.9]]')
    people[1].participant.tasks.update(arm=Task.Arm.CONTROL, suggestions='[["on", 0.9]]')
    exclude(people[3].participant, reason=f"Reported by {EMAIL}")
    withdraw(people[4].participant)
    study.answers_per_pair = 3
    study.save()
    decide(
        study.pairs.order_by("pk")[3], make_user(study, name=EMAIL), "final", prepositions=["in"]
    )
    return study


def exported(study, file_format="jsonl", **selection):
    file = io.BytesIO()
    write_export(study, file_format, Selection(**selection), file)
    return file.getvalue()


def parse_lines(content):
    return [json.loads(line) for line in content.splitlines()]


def records(study, **selection):
    return parse_lines(exported(study, **selection))


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode(), newline="")))


def unzipped(release, folder):
    with default_storage.open(release.file) as file, zipfile.ZipFile(file) as archive:
        archive.extractall(folder)
    return folder / release.name
