import json
import zipfile

import pytest
import requests

from tests.support.crowd import RemoteAnnotator, acknowledged, work_together
from tests.support.factories import bearer
from tests.support.installation import Installation, kill_group, wait_for
from tests.support.voc import write_voc


def contents(path):
    """Every table and file of a backup. Tables are parsed: databases order keys as they like."""
    with zipfile.ZipFile(path) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)]
            if name.startswith("tables/")
            else archive.read(name)
            for name in archive.namelist()
            if name != "manifest.json"
        }


def test_a_live_sqlite_installation_moves_whole_to_either_database(installation, tmp_path):
    backup = tmp_path / "live.zip"
    with Installation(tmp_path / "old") as old:
        study = old.study_of(write_voc(tmp_path / "voc", 60))
        token = old.run("token", "reader", "--study", "s").stdout.strip()
        server = old.serve("--workers", 1)
        crowd = [RemoteAnnotator(old.url, study, pause=0.05) for _ in range(3)]
        before_backup = []

        def back_up():
            wait_for(lambda: acknowledged(crowd) > 30, "the first answers")
            before_backup.append(acknowledged(crowd))
            old.run("backup", backup)

        work_together(crowd, back_up)
        kill_group(server)

    installation.run("restore", backup)
    installation.run("backup", tmp_path / "again.zip")
    assert contents(tmp_path / "again.zip") == contents(backup)
    assert backup.stat().st_mode & 0o077 == 0
    assert installation.evaluate("Task.objects.answers().count()") >= before_backup[0]

    # Everyone's tokens still work, and the study goes on from where the backup saw it.
    installation.serve("--workers", 1)
    for annotator in crowd:
        annotator.url = installation.url
    work_together(crowd)
    export = requests.get(f"{installation.url}/api/studies/s/export.json", headers=bearer(token))
    assert [len(pair["answers"]) for pair in export.json()["pairs"]] == [3] * 120
    assert requests.get(f"{installation.url}/photos/1/", headers=bearer(token)).ok
    assert RemoteAnnotator(installation.url, study).next()["state"] == "done"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    site = Installation(folder / "home")
    site.study_of(write_voc(folder / "voc", 2))
    site.run("backup", folder / "backup.zip")
    return site, folder / "backup.zip"


def test_restoring_never_overwrites(source):
    site, backup = source
    assert "never overwrites" in site.run("restore", backup, check=False).stderr


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("tables/annotator_pair.jsonl", lambda content: content[:-9], "not a whole"),
        ("manifest.json", lambda content: content.replace(b"0001_", b"9999_"), "later Locative"),
        ("files/../escaped", lambda content: b"", "not a whole"),
        ("tables/annotator_pair.jsonl", lambda content: content + b"[1]\n", "not a whole"),
        ("tables/annotator_pair.jsonl", lambda content: content.split(b"\n")[0], "0 rows, not 4"),
        (
            "manifest.json",
            lambda content: content.replace(b'"files": ', b'"files": 1'),
            "of its 12",
        ),
        ("files/bomb", lambda content: bytes(20_000_000), "100 times its packed size"),
    ],
)
def test_a_faulty_backup_is_named_and_restores_nothing(source, tmp_path, member, change, cause):
    with zipfile.ZipFile(source[1]) as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        members = {name: good.read(name) for name in good.namelist()}
        for name, content in (members | {member: change(members.get(member))}).items():
            bad.writestr(name, content, zipfile.ZIP_DEFLATED)
    site = Installation(tmp_path / "home")
    error = site.run("restore", tmp_path / "bad.zip", check=False).stderr
    assert cause in error
    assert "bad.zip" in error
    assert "Traceback" not in error
    assert site.evaluate("Study.objects.count()") == 0
    assert not (site.home / "escaped").exists()
    assert not list(site.home.rglob("*.jpg"))
