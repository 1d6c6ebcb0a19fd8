from annotator.services import jobs
from tests.support.factories import Annotator, add_images, make_user
from tests.support.reviewed import answered_study


def decided(pair):
    pair.refresh_from_db()
    return pair.final, pair.role, pair.extra


def test_a_reviewer_works_through_the_queue_by_keyboard(new_page, check_accessibility):
    study, pairs = answered_study()
    page = new_page(user=make_user(study))

    def press(key):
        with page.expect_navigation():
            page.keyboard.press(key)

    page.goto(f"/studies/{study.slug}/adjudicate/")
    page.keyboard.press("Enter")
    page.get_by_text("Tick at least one").wait_for()
    page.keyboard.type("zz")
    page.keyboard.press("Enter")
    page.get_by_text("No preposition fits").wait_for()
    page.keyboard.press("Escape")
    page.keyboard.type("01in front of ")
    check_accessibility(page)
    assert page.get_by_role("button", name="Save final").bounding_box()["y"] < 730
    page.keyboard.type("nea")
    press("Enter")
    assert decided(pairs[2]) == ("on|near|in front of", "work", 0)

    press(">")
    page.get_by_text("You have reached the end").wait_for()
    page.get_by_role("link", name="Start again").click()
    page.wait_for_url("**/?queue=disputes")
    press("+")
    assert decided(pairs[1]) == ("", "work", 2)
    page.get_by_text("Nothing is waiting here").wait_for()

    page.goto(f"/studies/{study.slug}/pairs/{pairs[2].pk}/")
    with page.expect_navigation():
        page.get_by_role("button", name="Remove the final answer").click()
    page.goto(f"/studies/{study.slug}/adjudicate/?skip=0")
    press("!")
    assert decided(pairs[2]) == ("", "withdrawn", 0)


def test_the_pages_are_accessible_and_fit_a_phone(new_page, check_accessibility):
    study, pairs = answered_study()
    page = new_page(user=make_user(study), phone=True)
    person = f"annotators/{study.participants.first().pk}/"
    tabs = ("", "agreement/", "prepositions/", "annotators/", "pairs/")
    for path in (*tabs, person, f"pairs/{pairs[0].pk}/check/"):
        page.goto(f"/studies/{study.slug}/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        check_accessibility(page)


def test_new_figures_appear_by_themselves(new_page):
    study, _ = answered_study()
    add_images(study, 1)
    Annotator(study).work(limit=1)
    page = new_page(user=make_user(study))
    page.goto(f"/studies/{study.slug}/")
    page.get_by_text("before 1 newer answer").wait_for()
    jobs.run_job(study.jobs.get().pk)
    page.get_by_text("25 of 30").wait_for()
