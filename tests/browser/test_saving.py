"""Nothing is lost and nothing is doubled."""

from playwright.sync_api import expect

from tests.browser.annotating import answer, start, stored, ticked, wait_for_task, wait_until_saved
from tests.support.factories import make_study

ANSWERS = "**/answer/"


def wait_until(page, condition):
    while not condition():
        page.wait_for_timeout(20)  # Playwright delivers events only inside its own calls


def test_the_next_task_and_its_photo_do_not_wait_for_the_server(page, study):
    loaded = []
    page.on("requestfinished", lambda request: "/photos/" in request.url and loaded.append(request))
    wait_for_task(start(page, study))
    wait_until(page, lambda: len(loaded) == 2)
    page.context.set_offline(True)
    for words in ("on", "under", "near"):
        answer(page, words)
    expect(page.locator("#save-state")).to_have_text("Offline: 3 to send")
    expect(page.locator("#progress-text")).to_have_text("3 of 8")
    page.context.set_offline(False)
    wait_until_saved(page)
    assert stored(study) == ["on", "under", "near"]


def test_a_reload_keeps_unsent_answers_and_ticks(page, study):
    page.on("dialog", lambda dialog: dialog.accept())
    page.route(ANSWERS, lambda route: route.fulfill(status=503))
    answer(start(page, study), "on")
    page.keyboard.type("beh ")
    page.reload()
    wait_for_task(page)
    assert ticked(page) == ["behind"]
    assert stored(study) == []
    page.unroute(ANSWERS)
    wait_until_saved(page)
    assert stored(study) == ["on"]


def test_neither_a_lost_reply_nor_a_portals_page_counts_as_saved(page, study):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route(ANSWERS, lose_the_reply, times=1)
    page.route(ANSWERS, lambda route: route.fulfill(body="<h1>Sign in to Wi-Fi</h1>"), times=1)
    answer(start(page, study))
    wait_until_saved(page)
    assert stored(study) == ["on"]
    assert study.participants.get().answered == 1


def test_a_correction_made_while_the_answer_travels_wins(page, study):
    held = []
    page.route(ANSWERS, lambda route: held.append(route), times=1)
    answer(start(page, study), "on")
    answer(page, "<on near")
    wait_until(page, lambda: held)
    held[0].continue_()
    wait_until_saved(page)
    assert stored(study) == ["near"]


def test_a_double_enter_answers_once(page, study):
    answer(start(page, study))
    page.keyboard.press("Enter")
    wait_until_saved(page)
    assert stored(study) == ["on"]


def test_a_second_tab_follows_the_first_and_sends_what_it_leaves(page, study):
    wait_for_task(start(page, study))
    second = page.context.new_page()
    second.goto(page.url)
    answer(second, "on")
    expect(page.locator(".cue.flipped")).to_be_visible()
    wait_until_saved(second)

    second.route(ANSWERS, lambda route: route.abort())
    answer(second, "under")
    expect(page.locator("#progress-text")).to_have_text("2 of 8")
    second.close()
    answer(page, "near")
    wait_until_saved(page)
    assert stored(study) == ["on", "under", "near"]


def test_the_code_shows_only_when_every_answer_is_saved(page):
    study = make_study(images=1, completion_code="DONE42")
    page.route(ANSWERS, lambda route: route.abort())
    answer(start(page, study))
    answer(page)
    expect(page.get_by_text("Waiting for the connection")).to_be_visible()
    expect(page.get_by_label("Your code")).to_be_hidden()
    page.unroute(ANSWERS)
    expect(page.get_by_label("Your code")).to_have_value("DONE42")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "DONE42"


def test_work_goes_on_where_storage_is_refused(page, study):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    answer(start(page, study), "on")
    answer(page, "<near")
    wait_until_saved(page)
    assert stored(study) == ["on|near"]


def test_nothing_is_answered_before_its_photo_shows(page, study):
    page.route("**/photos/**", lambda route: route.abort())
    start(page, study)
    expect(page.get_by_text("The photo did not load")).to_be_visible()
    page.keyboard.type("on\n")
    expect(page.locator("#progress-text")).to_have_text("0 of 8")
    page.unroute("**/photos/**")
    answer(page, "")
    wait_until_saved(page)
    assert stored(study) == ["on"]


def test_time_in_a_hidden_tab_is_not_counted(page, study):
    page.clock.install()
    wait_for_task(start(page, study))
    hide = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.clock.fast_forward(100_000)
    page.evaluate(hide, True)
    page.clock.fast_forward(1_000_000)
    page.evaluate(hide, False)
    answer(page)
    wait_until_saved(page)
    assert 100 <= study.tasks.get(state="answered").seconds < 1000
