"""The annotation screen's main jobs."""

import json

from playwright.sync_api import expect

from annotator.models.predictions import Suggestion
from predictor.sentences import preset_phrasing
from predictor.vocabulary import preset
from tests.browser.annotating import (
    answer,
    start,
    stored,
    ticked,
    wait_for_task,
    wait_until_saved,
)
from tests.support.factories import add_images, make_study, make_user


def test_a_phone_needs_only_taps(new_page):
    study = make_study(images=1)
    page = start(new_page(phone=True), study)
    wait_for_task(page)
    expect(page.locator("#finder")).to_be_hidden()  # it would raise the keyboard
    for choice in page.locator(".choice").all():
        box = choice.bounding_box()
        assert min(box["width"], box["height"]) >= 36
        assert 844 * 0.45 < box["y"] < 844 - box["height"]

    for word in ("near", "None of these"):
        page.get_by_role("checkbox", name=word, exact=True).tap()
        page.get_by_role("button", name="Submit").tap()
    expect(page.get_by_text("Every answer is saved")).to_be_visible()
    assert stored(study) == ["near", "NONE"]


def test_going_back_corrects_an_answer_and_keeps_the_current_ticks(page, study):
    start(page, study)
    answer(page, "on")
    answer(page, "under")
    page.keyboard.type("beh <<")
    expect(page.locator(".cue.correcting")).to_be_visible()
    assert ticked(page) == ["on"]
    answer(page, "on above")
    assert ticked(page) == ["under"]
    page.keyboard.press("Escape")
    assert ticked(page) == ["behind"]
    wait_until_saved(page)
    assert stored(study) == ["above", "under"]
    expect(page.locator("#progress-text")).to_have_text("2 of 8")


def test_a_report_skips_both_orders(page, study):
    wait_for_task(start(page, study))
    photo = page.locator("#photo img").get_attribute("src")
    page.keyboard.press(">")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.type("Half a dog? <b>")
    page.keyboard.press("Enter")
    assert page.locator("#photo img").get_attribute("src") != photo
    wait_until_saved(page)
    skipped = study.tasks.filter(state="skipped").values_list("problem", "note")
    assert sorted(skipped) == [("", ""), ("wrong_box", "Half a dog? <b>")]


def test_suggestions_are_marked_not_ticked_and_one_key_accepts_them(page):
    study = make_study(images=1, suggestions="on", control_share=0)
    ranked = json.dumps([["near", 0.6], ["on", 0.4]])
    Suggestion.objects.bulk_create(Suggestion(pair=p, ranked=ranked) for p in study.pairs.all())
    wait_for_task(start(page, study))
    expect(page.locator(".suggested")).to_have_text(["on", "near"])
    assert ticked(page) == []
    page.keyboard.press("?")
    expect(page.get_by_text("✦ marks a computer’s guess")).to_be_visible()
    page.keyboard.press("Escape")
    answer(page, "/")
    wait_until_saved(page)
    assert stored(study) == ["on|near"]
    assert study.tasks.get(state="answered").arm == "assisted"


def test_french_contracts_and_asks_for_the_best(page):
    phrasing = preset_phrasing("french")
    study = make_study(
        language="fr",
        sentence=phrasing.template,
        label_names=dict(phrasing.names),
        vocabulary_data=preset("french").to_dict(),
        ask_best=True,
    )
    add_images(study, 1, labels=("aeroplane", "dog"))
    start(page, study)
    sentences = set()
    for _ in range(2):
        wait_for_task(page)
        page.keyboard.type("a cote de pres ")
        sentences.add(page.locator("#sentence").text_content())
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")  # a double Enter chooses nothing
        expect(page.get_by_role("dialog", name="Laquelle convient le mieux")).to_be_visible()
        page.keyboard.press("2")
    expect(page.get_by_text("Toutes vos réponses sont enregistrées")).to_be_visible()
    assert sentences == {
        "L'avion est à côté du / près du chien",
        "Le chien est à côté de / près de l'avion",
    }
    assert [task.best for task in study.tasks.all()] == ["près de"] * 2


def test_a_preview_records_nothing(new_page):
    study = make_study(images=1, state="draft", consent="Some **terms**.")
    page = new_page(user=make_user(study))
    sent = []
    page.on("request", lambda request: request.method != "GET" and sent.append(request.url))
    page.goto(f"/studies/{study.slug}/preview/")
    page.get_by_role("link", name="I agree").click()
    page.get_by_role("link", name="Start").click()
    answer(page)
    answer(page)
    expect(page.get_by_text("End of the preview")).to_be_visible()
    assert not sent
    assert page.evaluate("localStorage.length") == 0
    assert not study.participants.exists()
