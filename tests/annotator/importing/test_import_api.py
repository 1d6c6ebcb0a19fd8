from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.models import Job, Role
from annotator.services import access, jobs
from annotator.services.importing import uploads
from tests.support.factories import bearer, make_study, make_user
from tests.support.samples import DOG, SOFA, voc_set, zipped

pytestmark = pytest.mark.django_db
URL = "/api/studies/pets/imports/"


@pytest.fixture
def pets():
    return make_study("pets")


def headers(study, role=Role.OWNER):
    return bearer(access.issue_token(make_user(study, role), "script"))


def upload(client, credentials, content=None, name="set.zip", **fields):
    content = (
        zipped(voc_set("ab", [SOFA, DOG, ("cup", (1, 1, 9, 9))])) if content is None else content
    )
    return client.post(
        URL, {"file": SimpleUploadedFile(name, content), **fields}, headers=credentials
    )


def finished(client, credentials, reply):
    assert (reply.status_code, reply.json()["state"]) == (202, "queued")
    for _ in range(2):  # a broker may deliver it twice
        jobs.run_job(reply.json()["id"])
    return client.get(reply["Location"], headers=credentials).json()


@pytest.mark.parametrize("storage", ["FileSystemStorage", "InMemoryStorage"])
def test_an_upload_becomes_a_job_with_a_report(client, pets, settings, storage):
    backend = {"BACKEND": f"django.core.files.storage.{storage}"}
    settings.STORAGES = settings.STORAGES | {"default": backend}
    owner = headers(pets)
    job = finished(client, owner, upload(client, owner, labels="dog,sofa"))
    assert (job["state"], job["done"], job["total"]) == ("done", 2, 2)
    assert (job["result"]["pairs"], pets.pairs.count()) == (4, 4)
    assert not list(Path(settings.MEDIA_ROOT).glob("uploads/*"))


def test_a_dry_run_reports_only(client, pets):
    owner = headers(pets)
    job = finished(client, owner, upload(client, owner, dry_run="true"))
    assert (job["result"]["new_pairs"], pets.images.count()) == (12, 0)


def test_a_bad_zip_fails_under_its_own_name(client, pets, settings):
    owner = headers(pets)
    job = finished(client, owner, upload(client, owner, b"not a zip", "Holiday.zip"))
    assert job["state"] == "failed"
    assert job["error"].startswith("Holiday.zip: it is not a zip file")
    assert not list(Path(settings.MEDIA_ROOT).glob("uploads/*"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"name": "a.exe"}, "upload a zip"), ({"content": b""}, "empty"), ({"format": "x"}, "format")],
)
def test_a_bad_request_queues_nothing(client, pets, fields, cause):
    reply = upload(client, headers(pets), **fields)
    assert (reply.status_code, Job.objects.count()) == (400, 0)
    assert cause in reply.json()["detail"]


def test_an_upload_over_the_limit_is_refused(client, pets, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 1000)
    assert "over the limit" in upload(client, headers(pets)).json()["detail"]


def test_only_the_studys_owners_may_import_or_look(client, pets):
    address = upload(client, headers(pets))["Location"]
    for credentials, status in [
        ({}, 401),
        (headers(pets, Role.REVIEWER), 403),
        (headers(make_study()), 404),
    ]:
        assert upload(client, credentials).status_code == status
        assert client.get(address, headers=credentials).status_code == status
    assert client.get(URL, headers=headers(pets)).status_code == 405
