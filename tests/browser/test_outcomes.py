"""Each way out of a study, back to a mock recruiting platform on loopback."""

import pytest
from playwright.sync_api import expect

from annotator.services.queue import excluding, places
from tests.browser.annotating import answer, start, stored, wait_for_task, wait_until_saved
from tests.support.factories import Annotator, link, make_study
from tests.support.platform import mock_platform


@pytest.fixture
def paid_study(transactional_db):
    with mock_platform() as platform:
        exits = {
            f"{name}_url": f"{platform}/{name}?who={{id}}"
            for name in ("completion", "no_consent", "screened_out", "no_work")
        }
        yield lambda **settings: make_study(id_parameter="PID", **exits | settings)


def expect_back_at_platform(page, exit_):
    expect(page.get_by_text(f"Platform got /{exit_}?who=p1")).to_be_visible()


def make_practice(study):
    pair = study.pairs.first()
    places.change_pair(pair, role="practice")
    study.pairs.filter(couple=pair.couple).update(gold_right="near", gold_wrong="in")


def go_on(page):
    expect(page.locator("#submit")).to_contain_text("Continue")
    page.wait_for_timeout(450)  # sooner than this, Enter is taken for a double press
    page.keyboard.press("Enter")


def test_completed_after_consent_instructions_and_practice(page, paid_study):
    study = paid_study(images=2, consent="We keep **answers**.", instructions="Look closely.")
    make_practice(study)
    start(page, study, "?PID=p1")
    expect(page.get_by_text("Look closely.")).to_be_visible()
    page.get_by_role("link", name="Start").click()

    answer(page, "in")
    expect(page.locator("#feedback")).to_contain_text("one more try")
    answer(page, "in close")  # a synonym of the key
    expect(page.locator("#feedback")).to_contain_text("That’s right")
    go_on(page)
    answer(page, "near")
    go_on(page)
    expect(page.locator(".cue.practice")).to_be_hidden()
    answer(page)
    answer(page)
    expect_back_at_platform(page, "completion")
    assert study.participants.get().consent.text == "We keep **answers**."
    assert study.tasks.counted().count() == 2


def test_no_consent(page, paid_study):
    study = paid_study(images=1, consent="Terms.")
    page.goto(link(study, "?PID=p1"))
    page.get_by_role("button", name="I do not want to take part").click()
    expect_back_at_platform(page, "no_consent")
    assert not study.participants.exists()


def test_screened_out(page, paid_study):
    study = paid_study(images=2, practice_pass_share=1, screened_out_code="OUT")
    make_practice(study)
    start(page, study, "?PID=p1")
    for _ in range(2):
        answer(page, "in")
        expect(page.locator("#feedback")).to_contain_text("one more try")
        answer(page, "on")
        expect(page.locator("#feedback")).to_contain_text("Not true here: in. True here: near.")
        go_on(page)
    expect(page.get_by_label("Your code")).to_have_value("OUT")
    page.get_by_role("link", name="Return to the platform").click()
    expect_back_at_platform(page, "screened_out")


def test_waiting_ends_with_no_work_when_they_choose_to_finish(page, paid_study):
    study = paid_study(images=1, answers_per_pair=1)
    Annotator(study, "other").next()
    start(page, study, "?PID=p1")
    expect(page.get_by_role("heading", name="Please wait")).to_be_visible()
    page.get_by_role("button", name="Finish now").click()
    page.get_by_role("dialog").get_by_role("button", name="Finish now").click()
    expect_back_at_platform(page, "no_work")


def test_waiting_ends_by_itself_when_work_comes_free(page):
    study = make_study(images=1, answers_per_pair=1)
    other = Annotator(study)
    task = other.next()["tasks"][0]
    page.clock.install()
    start(page, study)
    expect(page.get_by_role("heading", name="Please wait")).to_be_visible()
    other.skip(task)
    page.clock.fast_forward(6000)
    expect(page.locator("#sentence")).to_be_visible()


def test_finishing_early_keeps_the_answers(page, study):
    answer(start(page, study))
    page.get_by_role("button", name="Finish", exact=True).click()
    page.get_by_role("button", name="Finish now").click()
    expect(page.get_by_role("heading", name="All done")).to_be_visible()
    assert stored(study) == ["on"]


def test_another_browser_resumes_but_sees_no_earlier_answer(new_page, paid_study):
    study = paid_study(images=2)
    first = start(new_page(), study, "?PID=p1")
    answer(first, "on")
    wait_until_saved(first)

    second = start(new_page(), study, "?PID=p1")
    expect(second.locator("#progress-text")).to_have_text("1 of 4")
    expect(second.get_by_role("button", name="Back")).to_be_disabled()
    answer(second, "under")
    wait_until_saved(second)

    answer(first, "near")
    expect(first.get_by_role("alert")).to_contain_text("another browser")
    wait_until_saved(first)
    assert stored(study) == ["on", "under"]


def test_withdrawal_erases_the_id_and_this_browsers_copy(page, paid_study):
    study = paid_study(images=2)
    answer(start(page, study, "?PID=p1"))
    wait_until_saved(page)
    page.keyboard.press("?")
    page.get_by_role("link", name="Withdraw").click()
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_role("heading", name="You have withdrawn")).to_be_visible()
    page.wait_for_load_state()
    assert page.evaluate("localStorage.length") == 0
    assert study.participants.get().external_id == ""
    assert not study.tasks.answers().exists()


def test_a_revoked_pass_stops_the_screen_with_a_reason(page, study):
    wait_for_task(start(page, study))
    excluding.withdraw(study.participants.get())
    answer(page)
    expect(page.get_by_role("heading", name="no longer signed in")).to_be_visible()
