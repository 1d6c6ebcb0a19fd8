"""Making, listing and retracting releases, by command, API and page."""

import hashlib
import json

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from annotator.models import Job, Role
from annotator.reports.releases.details import Details
from annotator.services import jobs, releases
from annotator.services.progress import Progress
from predictor.errors import InputError
from tests.support.exports import CREDIT, EMAIL
from tests.support.factories import Annotator, make_study, make_user

API, PAGE = "/api/studies/pets/releases/", "/studies/pets/data/"


def release_of(study, **details):
    return releases.make_release(study, Details.from_dict(CREDIT | details), Progress())


def test_a_release_never_changes_and_the_next_keeps_its_details(study, tmp_path, capsys):
    def command(*options):
        call_command("release", "--study", "pets", "--json", *options)
        return json.loads(capsys.readouterr().out)

    first = command("--creator", "A Lab", "--licence", "CC BY 4.0", "-o", tmp_path / "1.zip")
    Annotator(study).work(limit=2)
    second = command()
    assert (second["number"], second["details"]) == (2, first["details"])
    assert (first["counts"]["answers"], second["counts"]["answers"]) == (12, 14)
    assert command("--list") == [first, second]
    assert command("--number", "1", "-o", tmp_path / "again.zip") == first
    for name in ("1.zip", "again.zip"):
        assert hashlib.sha256((tmp_path / name).read_bytes()).hexdigest() == first["sha256"]
    with pytest.raises(CommandError, match="never changes"):
        command("--number", "1", "--photos")


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"organisation": " "}, "creator or an organisation"),
        ({"licence": "mine"}, "needs a licence"),
        ({"url": "javascript:alert(1)"}, "not an address"),
        ({"photos": True}, "needs their credit"),
        ({"description": f"Write to {EMAIL}."}, "no e-mail address"),
        ({"url": f"https://example.org/?to={EMAIL}"}, "no e-mail address"),
        ({"creators": ["a\0"]}, "not plain text"),
    ],
)
def test_bad_details_are_refused(details, cause):
    with pytest.raises(InputError, match=cause):
        Details.from_dict(CREDIT | details).check()


def test_there_must_be_something_to_release(db):
    study = make_study(images=1)
    with pytest.raises(InputError, match="nothing to release"):
        releases.queue_release(study, Details.from_dict(CREDIT))
    Annotator(study).work()
    with pytest.raises(InputError, match="nothing to release"):
        release_of(study, completed=True)
    assert release_of(study).number == 1


def test_the_api_makes_one_release_however_often_it_is_asked_or_run(study, api):
    owner, reader = api(Role.OWNER), api()
    assert reader.post(API, CREDIT, "application/json").status_code == 403
    replies = [owner.post(API, CREDIT, "application/json") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [202, 202]
    job = study.jobs.get(kind=Job.Kind.RELEASE)
    jobs.run_job(job.pk)
    assert owner.get(replies[0]["Location"]).json()["result"] == {"number": 1}
    assert releases.run_release_job(job, Progress()) == {"number": 1}
    [release] = reader.get(API).json()["results"]
    assert reader.get(f"{API}1/").json() == release
    content = reader.get(release["download_url"]).getvalue()
    assert hashlib.sha256(content).hexdigest() == release["sha256"]
    assert api(None).get(release["download_url"]).status_code == 404


def test_a_retracted_release_loses_its_zip_and_keeps_its_number(study, api):
    stored_as = release_of(study).file
    assert api(Role.REVIEWER).delete(f"{API}1/zip/").status_code == 403
    assert api(Role.OWNER).delete(f"{API}1/zip/").status_code == 204
    assert not default_storage.exists(stored_as)
    assert "retracted" in api().get(f"{API}1/zip/").json()["detail"]
    assert release_of(study).number == 2


def test_the_page_makes_shows_and_retracts_a_release(study, client):
    client.force_login(make_user(study))
    refused = client.post(f"{PAGE}releases/", CREDIT | {"licence": "mine"})
    assert (refused.status_code, "needs a licence" in refused.text) == (400, True)
    form = CREDIT | {"organisation": "<b>Lab</b>"}
    assert "Making release 1" in client.post(f"{PAGE}releases/", form, follow=True).text
    jobs.run_job(study.jobs.get(kind=Job.Kind.RELEASE).pk)
    page = client.get(PAGE).text
    assert "Freeze release 2" in page
    assert "&lt;b&gt;Lab" in page and "<b>Lab" not in page
    assert client.get(f"{PAGE}releases/1/zip/").getvalue().startswith(b"PK")
    assert "deleted for good" in client.get(f"{PAGE}releases/1/retract/").text
    assert "is retracted" in client.post(f"{PAGE}releases/1/retract/", follow=True).text
    assert client.get(f"{PAGE}releases/1/zip/").status_code == 404


def test_the_page_is_for_the_studys_people_and_releasing_for_owners(study, client):
    assert client.get(PAGE).status_code == 302
    client.force_login(make_user())
    for place in ("", "download/?format=csv", "releases/1/zip/"):
        assert client.get(PAGE + place).status_code == 404
    client.force_login(make_user(study, Role.REVIEWER))
    assert "Freeze" not in client.get(PAGE).text
    assert client.get(f"{PAGE}download/?format=xls").status_code == 400
    assert client.post(PAGE).status_code == 405
    for place in ("releases/", "releases/1/retract/"):
        assert client.post(PAGE + place, CREDIT).status_code == 403
