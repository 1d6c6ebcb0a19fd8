"""What is in view, where it stands, what it weighs, and whether everyone can use it."""

import pytest
from playwright.sync_api import expect

from annotator.models import Region
from tests.browser.annotating import answer, start, wait_for_task
from tests.support.factories import link, make_study

PLACES = "all => all.map((one) => one.getBoundingClientRect().toJSON())"


def places(page, selector):
    return page.locator(selector).evaluate_all(PLACES)


def holds(outer, inner):
    return all(outer[side] <= inner[side] + 1 for side in ("left", "top")) and all(
        inner[side] <= outer[side] + 1 for side in ("right", "bottom")
    )


def meet(a, b):
    across = a["left"] < b["right"] and b["left"] < a["right"]
    return across and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def test_every_choice_is_in_view_and_never_moves(page, study):
    wait_for_task(start(page, study))
    for height in (625, 768):  # the first is what a browser leaves of a 768-pixel screen
        page.set_viewport_size({"width": 1366, "height": height})
        (groups,) = places(page, "#groups")
        assert sum(holds(groups, choice) for choice in places(page, "#groups .choice")) == 38
        assert page.evaluate("document.documentElement.scrollHeight") == height

    before = places(page, ".choice")
    page.keyboard.type("on ifo undern bes a")
    assert places(page, ".choice") == before
    page.keyboard.press("Enter")
    assert places(page, ".choice") == before


@pytest.mark.parametrize(
    "boxes",
    [
        [(0, 0, 400, 300), (0, 0, 400, 300)],
        [(0, 0, 400, 300), (397, 0, 400, 3)],
        [(200, 150, 206, 156), (202, 152, 205, 155)],
    ],
    ids=["identical", "tiny in a corner", "tiny and nested"],
)
def test_labels_stay_in_view_and_apart(page, boxes):
    study = make_study(images=1)
    for number, (x0, y0, x1, y1) in enumerate(boxes, 1):
        Region.objects.filter(number=number).update(x0=x0, y0=y0, x1=x1, y1=y1)
    wait_for_task(start(page, study))
    (stage,) = places(page, "#stage")
    first, second = places(page, "#stage .noun")
    assert holds(stage, first) and holds(stage, second)
    assert not meet(first, second)


def test_boxes_follow_the_zoom_and_can_be_hidden(page, study):
    wait_for_task(start(page, study))
    dog = "subject" if page.locator("#subject-label").inner_text() == "dog" else "object"
    widths = []
    for keys in ("", "+"):
        page.keyboard.type(keys)
        (photo,) = places(page, "#photo img")
        line = page.locator(f"#{dog}-box .line").evaluate("(path) => path.getBBox().x")
        left = line + places(page, "#stage")[0]["left"]
        assert left == pytest.approx(photo["left"] + photo["width"] * 150 / 400, abs=3)
        widths.append(photo["width"])
    assert widths[1] == pytest.approx(2 * widths[0], abs=1)

    page.keyboard.press(".")
    expect(page.locator("#subject-label")).to_be_hidden()
    answer(page)
    expect(page.locator("#subject-label")).to_be_visible()


def test_the_first_load_is_under_100_kb_even_uncompressed(page, study):
    wait_for_task(start(page, study))
    loads = page.evaluate("performance.getEntries().map((entry) => entry.toJSON())")
    sizes = [load.get("decodedBodySize") for load in loads if "/photos/" not in load["name"]]
    assert 20_000 < sum(filter(None, sizes)) < 100_000


def test_axe_finds_nothing_on_the_way_through(page, check_accessibility):
    study = make_study(images=1, ask_best=True, consent="# Terms\n\nFine.", completion_code="C")
    page.emulate_media(reduced_motion="reduce")
    page.goto(link(study))
    check_accessibility(page)
    page.get_by_role("button", name="I agree").click()
    page.get_by_role("link", name="Start").wait_for()
    check_accessibility(page)
    page.get_by_role("link", name="Start").click()
    answer(page)
    page.keyboard.type("on ne")
    check_accessibility(page)
    for key in "?>":
        page.keyboard.press(key)
        check_accessibility(page)
        page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    check_accessibility(page)
    page.keyboard.press("1")
    expect(page.get_by_label("Your code")).to_be_visible()
    check_accessibility(page)


def test_axe_finds_nothing_on_a_phone(new_page, study, check_accessibility):
    page = start(new_page(phone=True), study)
    wait_for_task(page)
    check_accessibility(page)
