"""What the set-up pages do. Who may open them is in test_every_url.py."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.models import Study
from annotator.reports.workload import workload
from annotator.services import jobs
from annotator.services.studies import change_study
from tests.support import samples
from tests.support.factories import Annotator


def at(study, page=""):
    return f"/studies/{study.slug}/setup/{page}"


def stored(study):
    return Study.objects.get(pk=study.pk)


def form_of(client, url):
    """What the page would send if nothing were touched."""
    form = client.get(url).context["form"]
    return form.initial | {"seen": json.dumps(form.initial["seen"])}


def left_to_do(client, study):
    return [step.title for step in client.get(at(study)).context["steps"] if not step.done]


def test_a_study_starts_as_a_draft_under_a_free_slug(owner):
    for _ in range(2):
        reply = owner.post("/new-study/", {"title": "位置", "preset": "french"}, follow=True)
        assert reply.context["study"].state == "draft"
        assert reply.context["is_owner"]
    assert Study.objects.filter(title="位置", language="fr").count() == 2


@pytest.mark.parametrize("page", ["design/", "texts/", "work/", "recruiting/"])
def test_saving_an_untouched_page_changes_nothing(owner, study, page):
    change_study(study, {"preset": "french", "platform": "prolific", "gold_share": 0.07})
    assert owner.post(at(study, page), form_of(owner, at(study, page))).status_code == 302
    assert stored(study).revision == study.revision


def test_a_page_refuses_what_the_command_refuses_and_keeps_the_typing(owner, study):
    reply = owner.post(at(study, "work/"), {"answers_per_pair": "0", "gold_share": "15"})
    assert reply.status_code == 400
    assert list(reply.context["form"].errors) == ["answers_per_pair"]
    assert 'value="15"' in reply.text
    owner.post(at(study, "work/"), {"answers_per_pair": "1", "gold_share": "15"})
    assert (stored(study).answers_per_pair, stored(study).gold_share) == (1, 0.15)


def test_a_page_left_open_undoes_nobody_elses_change(owner, study):
    url = at(study, "work/")
    old = form_of(owner, url)
    change_study(study, {"answers_per_pair": 7})
    owner.post(url, old | {"pairs_per_participant": "20"})
    assert (stored(study).answers_per_pair, stored(study).pairs_per_participant) == (7, 20)

    clash = owner.post(url, old | {"answers_per_pair": "4"})
    assert "It is now “7”" in clash.text
    owner.post(url, clash.context["form"].data.dict())
    assert stored(study).answers_per_pair == 4


def test_a_preset_is_offered_and_then_saved(owner, study):
    offered = form_of(owner, at(study, "design/?preset=french"))
    assert stored(study).language == "en"
    owner.post(at(study, "design/"), offered)
    assert stored(study).phrasing.name("dog") == "chien"


def test_a_page_opened_before_the_first_answer_cannot_change_the_design(owner, study):
    offered = form_of(owner, at(study, "design/?preset=french"))
    Annotator(study).work(limit=1)
    reply = owner.post(at(study, "design/"), offered)
    assert (reply.status_code, stored(study).language) == (400, "en")
    assert "annotators have started" in reply.text


def test_previews_save_nothing_and_keep_text_as_text(owner, study):
    script = "<script>alert(1)</script>"
    texts = owner.post(at(study, "texts/"), {"preview": "yes", "consent": f"**Hi** {script}"})
    words = owner.post(at(study, "design/"), {"preview": "yes", "prepositions": script})
    assert "<strong>Hi</strong>" in texts.text
    assert "&lt;script&gt;" in words.text
    assert "<script" not in texts.text + words.text
    assert stored(study).revision == study.revision


def test_the_checklist_follows_a_paid_study(owner, study):
    for step in ("boxes", "preview"):
        owner.post(at(study, "tick/"), {"step": step})
    owner.post(at(study, "texts/"), form_of(owner, at(study, "texts/?outline")))
    assert "What we record" in stored(study).consent
    assert left_to_do(owner, study) == ["Write the consent form"]
    change_study(study, {"consent": "Terms.", "platform": "prolific"})
    assert left_to_do(owner, study) == ["Set the amount of work", "Say how people come and go"]
    codes = {"completion_code": "A", "no_consent_code": "B"}
    change_study(study, {"pairs_per_participant": 2, **codes})
    assert left_to_do(owner, study) == []
    change_study(study, {"language": "de", "practice_pass_share": 0.5})
    assert len(left_to_do(owner, study)) == 2


@pytest.mark.parametrize("shift", [1, 2, 4, 100])
def test_the_number_to_recruit_finishes_the_study(study, shift):
    change_study(study, {"pairs_per_participant": shift})
    for _ in range(workload(study).people_needed):
        assert study.tasks.counted().count() < 24
        Annotator(study).work()
    assert (study.tasks.counted().count(), workload(study).people_needed) == (24, 0)


def test_pausing_closing_and_replacing_the_key(owner, study):
    def join():
        body = {"key": study.join_key, "consent": True}
        url = f"/api/studies/{study.slug}/participants/"
        return owner.post(url, body, content_type="application/json").status_code

    for state, status in [("paused", 409), ("closed", 409), ("open", 201)]:
        owner.post(at(study, "state/"), {"state": state})
        assert join() == status
    assert owner.post(at(study, "state/"), {"state": "draft"}).status_code == 400
    at_work = Annotator(study)
    owner.post(at(study, "recruiting/new-key/"))
    assert join() == 403
    assert at_work.next()["state"] == "work"


def upload(client, study, content, name="photos.zip", **fields):
    file = SimpleUploadedFile(name, content)
    reply = client.post(at(study, "upload/"), {"file": file, **fields})
    for job in study.jobs.filter(state="queued"):
        jobs.run_job(job.pk)
    return client.get(reply.url) if reply.status_code == 302 else reply


def test_an_upload_reports_what_it_added_and_skipped(owner, study):
    archive = samples.zipped(samples.voc_set("ab") | {"JPEGImages/b.jpg": b"broken"})
    assert "Checked only" in upload(owner, study, archive, dry_run="on").text
    assert study.images.count() == 4
    assert "1 skipped" in upload(owner, study, archive).text
    assert study.images.count() == 5


@pytest.mark.parametrize("name", ["photos.zip", "photos.exe"])
def test_a_file_that_is_no_dataset_is_named(owner, study, name):
    page = upload(owner, study, b"not a zip", name).text
    assert name in page
    assert "Failed" in page or "errorlist" in page
    assert study.images.count() == 4


def test_only_a_study_that_nobody_joined_can_be_deleted(owner, study):
    copy = owner.post(at(study, "copy/"), {"title": "Copy"}, follow=True).context["study"]
    jobs.run_job(copy.jobs.get().pk)
    Annotator(study)
    owner.post(at(study, "delete/"), {"sure": "yes"})
    owner.post(at(copy, "delete/"))
    assert Study.objects.count() == 2
    owner.post(at(copy, "delete/"), {"sure": "yes"})
    assert owner.get(at(copy)).status_code == 404
    assert [shown for shown, _ in owner.get("/").context["studies"]] == [study]
    jobs.run_job(copy.jobs.get(kind="delete").pk)
    assert Study.objects.get().pairs.count() == 8
