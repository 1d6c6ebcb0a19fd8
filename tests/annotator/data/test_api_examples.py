"""The examples in docs/api.md, run as they are written."""

import os
import re
import subprocess
import sys
import zipfile

from annotator.models import Job
from annotator.services import access, jobs
from tests.support.exports import exported, mixed_study
from tests.support.factories import make_user
from tests.support.installation import wait_for
from tests.support.programs import ROOT, need_program
from tests.support.samples import voc_set, write, zipped


def examples(language):
    page = (ROOT / "docs" / "api.md").read_text()
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL))


def test_the_examples_work(live_server, transactional_db, tmp_path):
    need_program("curl")
    study = mixed_study()
    write(tmp_path, {"photos.zip": zipped(voc_set())})
    token = access.issue_token(make_user(study), "test")
    variables = {"URL": live_server.url, "TOKEN": token, "JOIN_KEY": study.join_key}
    options = {"cwd": tmp_path, "env": os.environ | variables, "stdout": subprocess.PIPE}

    def run_queued(kind):
        job = wait_for(study.jobs.filter(kind=kind).first, f"the {kind} job", seconds=30)
        jobs.run_job(job.pk)

    shell = subprocess.run(["sh", "-ec", examples("sh")], check=True, **options)
    assert b'"slug":"pets"' in shell.stdout
    assert (tmp_path / "pets.csv").read_bytes() == exported(study, "csv", completed=True)
    run_queued(Job.Kind.IMPORT)
    assert study.images.count() == 5

    python = subprocess.Popen([sys.executable, "-c", examples("python")], text=True, **options)
    run_queued(Job.Kind.RELEASE)
    printed = python.communicate()[0].splitlines()
    assert (python.returncode, len(printed), printed[-1]) == (0, 10 + 2, "work")
    assert "pets-v1/README.md" in zipfile.ZipFile(tmp_path / "pets.zip").namelist()
    assert study.tasks.counted().count() == 12 + 1
