"""Whatever breaks, each acknowledged answer is there exactly once, and the study finishes."""

import contextlib
import os
import subprocess

import pytest

from tests.support.crowd import RemoteAnnotator, acknowledged, assert_complete, work_together
from tests.support.installation import Installation, kill_group, wait_for
from tests.support.services import Postgres
from tests.support.voc import write_voc


def survive(site, study, fault):
    """Eight people work through the study, and ``fault`` strikes when they are under way."""
    crowd = [RemoteAnnotator(site.url, study, pause=0.03) for _ in range(8)]

    def strike():
        wait_for(lambda: acknowledged(crowd) > 60, "the first answers")
        fault(lambda: wait_for(lambda: any(a.faults for a in crowd), "the fault to be felt"))

    work_together(crowd, strike)
    assert_complete(site, study, crowd)


def test_the_server_is_killed_under_load(installation, tmp_path):
    study = installation.study_of(write_voc(tmp_path / "voc", 80))
    server = installation.serve("--workers", 2)

    def kill_and_restart(until_felt):
        kill_group(server)
        until_felt()
        installation.serve("--workers", 2)

    survive(installation, study, kill_and_restart)


def test_killing_the_main_process_alone_leaves_no_orphan_on_the_port(tmp_path):
    with Installation(tmp_path / "home") as site:
        server = site.serve("--workers", 1)
        server.kill()
        server.wait()
        wait_for(lambda: site.run("health", "web", "--port", site.port, check=False).returncode, "")
        assert site.serve("--workers", 1).poll() is None


def test_postgresql_restarts(tmp_path):
    with (
        Postgres() as postgres,
        Installation(tmp_path / "home", DATABASE_URL=postgres.new_database()) as site,
    ):
        study = site.study_of(write_voc(tmp_path / "voc", 80))
        site.serve("--workers", 2)

        def restart(until_felt):
            postgres.stop()
            until_felt()
            postgres.start()

        survive(site, study, restart)


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", folder]
    if os.geteuid() != 0 or subprocess.run(mount, check=False).returncode:
        pytest.skip("mounting a small disk needs root")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_the_disk_fills_up(small_disk, tmp_path):
    with Installation(small_disk / "home") as site:
        site.log = tmp_path / "log"
        study = site.study_of(write_voc(tmp_path / "voc", 80))
        site.serve("--workers", 2)

        def fill_and_free(until_felt):
            with contextlib.suppress(OSError):
                (small_disk / "ballast").write_bytes(bytes(40 * 2**20))
            until_felt()
            (small_disk / "ballast").unlink()

        survive(site, study, fill_and_free)
    assert "disk is full" in site.log.read_text()
