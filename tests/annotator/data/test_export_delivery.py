"""The command, the API and the page give the same bytes, without getting in annotators' way."""

import os
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from annotator.database import is_sqlite
from annotator.models import Role
from annotator.reports.exports import downloads, records
from annotator.reports.exports.files import MEDIA_TYPES, write_export
from annotator.reports.exports.selection import Selection
from annotator.services.queue.excluding import exclude
from benchmarks.filling import fill
from tests.support.exports import exported, mixed_study
from tests.support.factories import Annotator, bearer, make_study, make_user


@pytest.mark.parametrize("file_format", ["json", "jsonl", "csv"])
def test_every_way_out_gives_the_same_bytes(
    study, api, client, tmp_path, capsysbinary, file_format
):
    expected = exported(study, file_format, all=True, unassisted=True)
    options = ("--study", "pets", "--all", "--unassisted")
    call_command("export", *options, "--format", file_format)
    assert capsysbinary.readouterr().out == expected
    call_command("export", *options, "-o", tmp_path / f"out.{file_format}")
    assert (tmp_path / f"out.{file_format}").read_bytes() == expected
    client.force_login(make_user(study, Role.READER))
    for reply in (
        api().get(f"/api/studies/pets/export.{file_format}?all=true&unassisted=1"),
        client.get(f"/studies/pets/data/download/?format={file_format}&all=on&unassisted=on"),
    ):
        assert reply.getvalue() == expected
        assert reply["Content-Disposition"] == f'attachment; filename="pets.{file_format}"'
        assert reply["Content-Type"] == MEDIA_TYPES[file_format]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--study", "nope"], "nope"),
        (["--study", "pets", "--since", "01/02/2027"], "01/02/2027.* is not a date"),
        (["--study", "pets", "-o", "{}/absent/out.json"], "absent"),
    ],
)
def test_the_command_names_what_is_wrong(study, tmp_path, options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("export", *(option.format(tmp_path) for option in options))


def test_only_the_studys_people_may_export(study, api, client):
    address = "/api/studies/pets/export.json"
    assert client.get(address).status_code == 401
    assert client.get(address, headers=bearer(Annotator(study).token)).status_code == 401
    assert api(None).get(address).status_code == 404
    assert api(Role.OWNER).post(address).status_code == 405


def test_a_misspelt_filter_is_refused_rather_than_ignored(api):
    reply = api().get("/api/studies/pets/export.csv?unasisted=true")
    assert (reply.status_code, "unassisted" in reply.json()["detail"]) == (400, True)


def test_downloads_leave_threads_for_annotators(api, monkeypatch):
    monkeypatch.setattr(downloads, "TINY_ROWS", 1)
    monkeypatch.setattr(downloads, "_slots", threading.BoundedSemaphore(1))
    reader, address = api(), "/api/studies/pets/export.csv"
    unfinished = reader.get(address)
    assert reader.get(address).status_code == 429
    assert unfinished.getvalue() == reader.get(address).getvalue() != b""


def test_while_people_work_another_process_writes_the_export(transactional_db, monkeypatch):
    study, since = mixed_study(), timezone.now() - timedelta(hours=1)
    selection = {"unassisted": True, "include_excluded": True, "since": since}
    expected = exported(study, "csv", **selection)
    monkeypatch.setenv("DATABASE_URL", database_url())
    monkeypatch.setattr(downloads, "TINY_ROWS", 1)
    monkeypatch.setattr(downloads, "BUSY_IF_SEEN_WITHIN", timedelta(hours=1))
    monkeypatch.delattr(downloads, "write_export")
    assert downloads.export_response(study, "csv", Selection(**selection)).getvalue() == expected
    study.slug = "deleted-meanwhile"
    with pytest.raises(downloads.ExportFailed):
        downloads.export_response(study, "csv", Selection())


def database_url():
    name = connection.settings_dict["NAME"]
    if is_sqlite():
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()


def test_an_export_is_one_snapshot_and_holds_up_no_writer(transactional_db, monkeypatch):
    study = make_study(images=3)
    early, late = Annotator(study), Annotator(study)
    early.work()
    late.work(limit=1)
    before, read_rows = exported(study), records.rows_by_pair

    def write_elsewhere():
        late.work()
        exclude(early.participant, reason="Careless")
        connection.close()

    def write_then_read(*arguments):
        """The export has read the people, and has yet to read their answers."""
        with ThreadPoolExecutor() as pool:
            pool.submit(write_elsewhere).result(timeout=60)
        return read_rows(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(records, "rows_by_pair", write_then_read)
        assert exported(study) == before
    assert exported(study) != before


def test_memory_does_not_grow_with_the_study(db):
    nowhere = SimpleNamespace(write=len, writelines=lambda chunks: sum(map(len, chunks)))
    peaks = []
    for pairs in (1200, 4800):
        study = make_study(answers_per_pair=1)
        fill(study, pairs, 1.0, participants=2)
        tracemalloc.start()
        write_export(study, "json", Selection(), nowhere)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]
