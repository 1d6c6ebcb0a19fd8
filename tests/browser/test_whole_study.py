"""A whole study: import, annotate, suggest, review, export."""

import json

from django.core.management import call_command
from playwright.sync_api import expect

from annotator.models import Study
from annotator.services import jobs
from annotator.services.sign_in_links import admin_link
from annotator.services.studies import change_study
from annotator.services.sweeping import Sweep
from tests.browser.annotating import answer, start, ticked, wait_for_task, wait_until_saved
from tests.support.factories import Annotator, link
from tests.support.voc import true_answer, write_voc


def run_due_jobs():
    """What the sweep beside the server does, without its pauses."""
    Sweep()()
    while due := jobs.startable():
        jobs.run_job(due[0].pk)


def true_word(page):
    """As a person reads it off the photo."""
    wait_for_task(page)
    subject, object_ = (
        page.locator(f"#{role}-box").bounding_box()["y"] for role in ("subject", "object")
    )
    return "above" if subject < object_ else "below"


def test_from_the_import_to_the_export(new_page, tmp_path):
    call_command("import", write_voc(tmp_path / "voc", 20), "--study", "cats")
    study = change_study(Study.objects.get(), {"suggestions": "on", "control_share": 0})

    first = new_page()
    first.goto(link(study))
    first.keyboard.press("Tab")
    first.keyboard.press("Enter")
    for turn in range(4):
        word = true_word(first)
        subject, object_ = first.locator("#sentence .noun").all_inner_texts()
        expect(first.locator("#subject-label")).to_have_text(subject)
        expect(first.locator(".cue.flipped")).to_have_count(turn % 2)
        expect(first.locator("#progress-text")).to_have_text(f"{turn} of 40")
        expect(first.locator(".suggested")).to_have_count(0)
        first.keyboard.type(f"{word} ")
        expect(first.locator("#sentence")).to_have_text(f"The {subject} is {word} the {object_}")
        first.keyboard.press("Enter")
    wait_until_saved(first)
    Annotator(study).work(true_answer)
    run_due_jobs()

    assisted = start(new_page(), study)
    suggested = true_word(assisted)
    expect(assisted.locator(".suggested")).to_have_text([suggested])
    assert ticked(assisted) == []
    answer(assisted, "/near")
    wait_until_saved(assisted)

    admin = new_page()
    admin.goto("/" + admin_link().split("/", 3)[3])
    admin.get_by_role("button", name="Sign in").first.click()
    admin.get_by_role("link", name="cats").first.click()
    run_due_jobs()
    admin.get_by_role("link", name="Overview").click()
    expect(admin.locator(".stat", has_text="Answers").first).to_contain_text("45 of 120")
    expect(admin.locator(".alphas")).to_contain_text("1.00")
    expect(admin.locator("svg", has_text="below")).to_be_visible()

    with admin.expect_download() as download:
        admin.evaluate("location.assign('/api/studies/cats/export.json')")
    pairs = json.loads(download.value.path().read_bytes())["pairs"]
    assert len(pairs) == 40
    assert all(pair["prepositions"] == true_answer(pair) for pair in pairs)
    answers = [given for pair in pairs for given in pair["answers"]]
    assert len(answers) == 45
    [helped] = (given for given in answers if given["suggested"])
    assert (helped["suggested"], helped["prepositions"]) == ([suggested], [suggested, "near"])
    assert helped["seconds"] > 0
