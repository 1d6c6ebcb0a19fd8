"""Reaching prepositions from the keyboard."""

from playwright.sync_api import expect

from tests.browser.annotating import answer, start, stored, ticked, wait_for_task, wait_until_saved
from tests.support.factories import make_study

TYPED = {
    "in ": ["in"],
    "in front of ": ["in front of"],
    "next to near ": ["next to", "near"],
    "on on top of ": ["on", "on top of"],
    "on through ": ["on", "through"],
    "IFO, nr, ": ["near", "in front of"],
    "front ": ["in front of"],
    "on on ": [],
    "on by 0": ["NONE"],
    "none by ": ["by"],
}


def test_what_is_typed_ticks_what_is_meant(page, study):
    wait_for_task(start(page, study))
    for typed, words in TYPED.items():
        page.keyboard.type(typed)
        assert ticked(page) == words, typed
        for _ in words:
            page.keyboard.press("Backspace")
        assert ticked(page) == []

    page.keyboard.type("under")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    for key in ("ArrowDown", "ArrowDown", "Space"):
        page.keyboard.press(key)
    assert ticked(page) == ["on top of", "underneath"]


def test_three_letters_reach_any_preposition(page, study):
    wait_for_task(start(page, study))
    page.keyboard.press("?")
    shortcuts = page.locator("#shortcuts kbd").all_inner_texts()[:-1]
    page.keyboard.press("Escape")
    assert max(map(len, shortcuts)) == 3
    page.keyboard.insert_text(" ".join(shortcuts) + " ")
    assert ticked(page) == list(study.vocabulary.prepositions)


def test_a_typing_mistake_holds_back_enter(page, study):
    answer(start(page, study), "on xq near")
    expect(page.locator("#hint")).to_contain_text("No preposition matches")
    expect(page.locator("#progress-text")).to_have_text("0 of 8")
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    wait_until_saved(page)
    assert stored(study) == ["on"]


def test_any_script_can_be_typed_and_stays_text(page):
    words = ["على", "تحت", "上面", "<img src=x>"]
    study = make_study(
        images=1,
        language="ar",
        sentence="يقع {subject} {preposition} {object}",
        vocabulary_data={"groups": [{"name": "مكان", "prepositions": words}]},
    )
    wait_for_task(start(page, study))
    page.keyboard.insert_text("تح 上 img ")
    assert ticked(page) == words[1:]
    expect(page.locator("#sentence")).to_contain_text("<img src=x>")
    subject, object_ = (noun.bounding_box() for noun in page.locator("#sentence .noun").all())
    assert subject["x"] > object_["x"]
