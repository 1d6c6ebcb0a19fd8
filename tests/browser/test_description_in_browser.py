from tests.support.factories import Annotator, make_study, make_user
from tests.support.programs import need_module


def test_options_apply_at_once_and_a_noun_singles_out_its_box(new_page, check_accessibility):
    expect = need_module("playwright.sync_api").expect
    study = make_study(images=2)
    Annotator(study).work(limit=2)
    page = new_page(user=make_user(study))
    page.goto(f"/studies/{study.slug}/photos/")
    check_accessibility(page)
    page.locator(".gallery a").first.click()

    guess = page.get_by_label("Guess verbs and settings")
    guess.check()
    expect(page.locator(".tree .from-guess").first).to_be_visible()
    expect(guess).to_be_focused()
    check_accessibility(page)

    dog = page.locator(".description .noun", has_text="dog")
    dog.hover()
    expect(page.locator(".photo .noun:not(.faded)")).to_have_text(["dog"])
    expect(page.locator(".photo .box.faded")).to_have_count(1)

    page.get_by_role("link", name="Next photo").click()
    expect(page.get_by_role("link", name="Previous photo")).to_be_visible()
    expect(guess).to_be_checked()
    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
