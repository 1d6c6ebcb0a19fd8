"""docs/prolific.md, step by step, by a researcher who has only a browser."""

import csv
import re

import pytest
from playwright.sync_api import expect

from annotator.models import Job, Study
from annotator.services import jobs, sign_in_links
from annotator.services.personal_links import make_links
from annotator.services.reviewing import review_study
from tests.browser.annotating import answer
from tests.support import samples
from tests.support.factories import make_user
from tests.support.platform import mock_platform

PASSWORD = "three plain words"
WORKER = "5f00000000000000000000a1"


class Person:
    def __init__(self, page, check_accessibility):
        self.page, self._check = page, check_accessibility

    def follow(self, *names):
        for name in names:
            self.page.get_by_role("link", name=name, exact=True).first.click()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def save(self):
        self.press("Save")
        self.sees("Saved.")
        self.check()

    def check(self):
        """No fault for axe, and no sideways scrolling on a phone."""
        self.page.wait_for_load_state()
        self._check(self.page)
        laptop = self.page.viewport_size
        self.page.set_viewport_size({"width": 390, "height": 844})
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 390, self.page.url
        self.page.set_viewport_size(laptop)


@pytest.fixture
def person(new_page, check_accessibility, settings, live_server):
    settings.PUBLIC_URL = live_server.url
    return lambda: Person(new_page(), check_accessibility)


def test_a_study_on_prolific(person):
    owner = get_an_account(person(), person())
    add_photos(owner)
    write_the_texts(owner)
    add_gold(owner)
    with mock_platform() as platform:
        link = connect(owner, platform)
        preview_and_open(owner)
        take_part(person(), link)
    pay_and_close(owner)


def get_an_account(administrator, owner):
    administrator.page.goto(sign_in_links.admin_link())
    administrator.press("Sign in")
    administrator.follow("People")
    administrator.fill("Who is it for?", "Ann")
    administrator.press("Make an invitation link")
    administrator.check()
    owner.page.goto(administrator.page.input_value("#secret-link"))
    owner.check()
    for label, text in [("Username", "ann"), ("Password", PASSWORD), ("Password, again", PASSWORD)]:
        owner.fill(label, text)
    owner.press("Create my account")
    return owner


def add_photos(owner):
    owner.follow("New study")
    owner.fill("Title", "Where things are")
    owner.press("Create the study")
    owner.follow("Add photos")
    archive = samples.zipped(samples.voc_set("abc"))
    file = {"name": "photos.zip", "mimeType": "application/zip", "buffer": archive}
    owner.page.get_by_label("A zip of photos").set_input_files(file)
    owner.press("Upload")
    expect(owner.page.locator("#imports progress")).to_be_visible()
    jobs.run_job(Job.objects.get(kind="import").pk)
    owner.sees("3 images, 6 objects, 6 ordered pairs")
    owner.check()
    owner.follow("Check the boxes")
    owner.press("The boxes look right")


def write_the_texts(owner):
    owner.follow("Words and sentence")
    owner.fill("Names of objects", "sofa = couch")
    expect(owner.page.locator("#example")).to_contain_text("The couch is on the dog")
    owner.save()
    owner.follow("Next: Consent and instructions", "Start from an outline")
    outline = owner.page.get_by_label("Consent form").input_value()
    owner.fill("Consent form", re.sub(r"\[FILL IN.*?\]", "x", outline))
    owner.save()
    owner.follow("Next: Work and checks")
    owner.fill("Pairs for each person", "2")
    owner.fill("Gold pairs among each person’s work (%)", "50")
    owner.save()
    owner.sees("5 more participants")


def add_gold(owner):
    review_study(Study.objects.get())  # as the server does by itself
    owner.follow("Pairs")
    owner.page.locator("main a[href*='/pairs/']:has(svg)").first.click()
    owner.follow("Use as gold or for practice")
    for order in ("this", "other"):
        owner.page.locator(f"label:has([name={order}-right][value=near])").click()
    owner.press("Save the check")


def connect(owner, platform):
    owner.follow("Set-up", "Recruiting")
    owner.page.get_by_label("Prolific").check()
    expect(owner.page.locator("#entry-url")).to_be_hidden()
    for exit_, code in [("Completed", "DONE1"), ("No consent", "NOPE2")]:
        group = owner.page.get_by_role("group", name=re.compile(f"^{exit_}"))
        group.get_by_label("Address").fill(f"{platform}/submissions/complete?cc={code}")
    owner.save()
    return owner.page.input_value("#entry-url")


def preview_and_open(owner):
    owner.follow("Preview", "I agree", "Start")
    answer(owner.page)
    owner.follow("Leave")
    study = Study.objects.get()
    assert (study.participants.count(), study.tasks.count()) == (0, 0)
    owner.press("Mark as done: Try it as an annotator")
    owner.sees("All done")
    owner.press("Open the study")
    owner.sees("This study is open")
    owner.check()


def take_part(worker, link):
    worker.page.goto(re.sub("{{%.*?%}}", "1", link.replace("{{%PROLIFIC_PID%}}", WORKER)))
    worker.press("I agree")
    worker.follow("Start")
    for _ in range(4):
        answer(worker.page, "near")
    expect(worker.page.locator("#code")).to_have_value("DONE1")
    worker.follow("Return to the platform")
    worker.sees("Platform got /submissions/complete?cc=DONE1")


def pay_and_close(owner):
    owner.follow("Participants")
    owner.sees(WORKER)
    owner.check()
    owner.fill("Pay an hour", "9")
    with owner.page.expect_download() as download:
        owner.press("Download the payment CSV")
    [row] = csv.DictReader(download.value.path().read_text().splitlines())
    assert (row["participant_id"], row["status"], row["gold_right"]) == (WORKER, "completed", "2")
    assert "amount" in row

    owner.follow("Withdraw a1")
    owner.press("Withdraw for good")
    owner.sees("has withdrawn")
    assert WORKER not in owner.page.content()
    owner.follow("Set-up")
    owner.press("Pause")
    owner.page.once("dialog", lambda question: question.accept())
    owner.press("Close")
    owner.sees("This study is closed")


def test_the_other_pages_are_accessible(new_page, check_accessibility, study):
    make_user(study)
    make_links(study, ["somebody.with.a.long.name@university.example.org"])
    owner = Person(new_page(make_user(study)), check_accessibility)
    pages = ("setup/team/", "setup/copy/", "participants/links/")
    for path in ("/", "/account/", "/sign-in/", *(f"/studies/{study.slug}/{p}" for p in pages)):
        owner.page.goto(path)
        owner.check()
