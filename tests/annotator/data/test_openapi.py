"""The whole API does what its schema says. LOCATIVE_API_EXAMPLES=200 makes a longer run."""

import os
import subprocess
import sys

import pytest
from django.core.management import call_command

from annotator.models import Job
from annotator.reports.exports import downloads
from annotator.reports.releases.details import Details
from annotator.services import access, jobs, releases
from annotator.services.progress import Progress
from tests.support.exports import CREDIT, mixed_study
from tests.support.factories import Annotator, make_user
from tests.support.programs import need_module

EXAMPLES = int(os.environ.get("LOCATIVE_API_EXAMPLES", "0"))
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,unsupported_method"
)
# Real names and tokens, or nearly every request would end at a 401 or a 404.
CONFIG = """
[auth.openapi.researcher]
bearer = "{researcher}"
[auth.openapi.participant]
bearer = "{participant}"
[parameters]
"path.slug" = "pets"
"path.number" = 1
"path.image_id" = {image}
"path.pair_id" = {pair}
"path.task_id" = {task}
"path.job_id" = {job}
"""


def test_the_schema_is_valid_and_guesses_at_no_endpoint(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/studies/{slug}/answers/" in (tmp_path / "schema.yml").read_text()


def test_the_schemas_and_their_page_are_public_and_read_only(client):
    for address in ("/api/", "/api/schema/", "/api/export.schema.json"):
        assert (client.get(address).status_code, client.post(address).status_code) == (200, 405)


def test_an_address_that_is_no_endpoint_gets_json_too(client):
    for address in ("/api/nothing/", "/api/studies/a b/", "/api/studies/pets/pairs/-1/"):
        reply = client.get(address)
        assert (reply.status_code, "no such endpoint" in reply.json()["detail"]) == (404, True)
    assert client.get("/nothing/")["Content-Type"].startswith("text/html")


@pytest.mark.timeout(300 + 30 * EXAMPLES)
def test_schemathesis_finds_no_error_or_mismatch(
    live_server, transactional_db, tmp_path, monkeypatch
):
    need_module("schemathesis")
    monkeypatch.setattr(downloads, "_can_hand_over", lambda: False)  # it has another database
    study = mixed_study()
    participant = Annotator(study)
    participant.work(limit=4)
    releases.make_release(study, Details.from_dict(CREDIT), Progress())
    for kind in (Job.Kind.REVIEW, Job.Kind.TRAIN):
        jobs.run_job(jobs.enqueue(study, kind).pk)
    pair = study.pairs.order_by("pk").first()
    config = CONFIG.format(
        researcher=access.issue_token(make_user(study), "test"),
        participant=participant.token,
        image=pair.image_id,
        pair=pair.pk,
        task=participant.next()["tasks"][0]["id"],
        job=jobs.enqueue(study, Job.Kind.IMPORT).pk,
    )
    (tmp_path / "schemathesis.toml").write_text(config)
    options = ["--phases=fuzzing", "--max-examples=3", "--seed=1"]
    if EXAMPLES:
        options = [f"--max-examples={EXAMPLES}"]
    command = ["run", f"{live_server.url}/api/schema/", f"--checks={CHECKS}", *options]
    done = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", *command],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(done.stdout)
    assert done.returncode == 0, done.stderr
