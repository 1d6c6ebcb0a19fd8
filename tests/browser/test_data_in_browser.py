"""The Data page and the API reference."""

from annotator.models import Job
from annotator.services import jobs
from tests.support.exports import exported, mixed_study
from tests.support.factories import make_user


def test_an_owner_downloads_and_releases(new_page, check_accessibility):
    study = mixed_study()
    page = new_page(make_user(study))
    page.goto("/studies/pets/data/")
    page.get_by_label("Add the pairs that have no answer").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_bytes() == exported(study, "csv", all=True)

    page.get_by_label("Organisation").fill("A lab")
    page.get_by_label("Licence of the answers").fill("CC BY 4.0")
    page.get_by_role("button", name="Freeze release 1").click()
    page.get_by_text("Making release 1").wait_for()
    jobs.run_job(study.jobs.get(kind=Job.Kind.RELEASE).pk)
    page.get_by_text("Citation and checksum").click()  # the page has reloaded by itself
    assert page.get_by_label("SHA-256 of release 1").input_value() == study.releases.get().sha256
    page.get_by_text("Credit, licence and contents").click()
    check_accessibility(page)


def test_the_reference_leads_from_an_endpoint_to_its_fields(page, check_accessibility):
    page.goto("/api/")
    endpoint = page.locator("#answers_list")
    endpoint.get_by_text("/api/studies/{slug}/answers/").click()
    assert endpoint.get_by_text("Only answers that tick it").is_visible()
    for shape in ("StoredAnswerPage", "StoredAnswer", "AnswerRecord"):
        page.get_by_role("link", name=shape, exact=True).click()
    page.get_by_text("A program gave it, not a person.").wait_for()
    check_accessibility(page)
