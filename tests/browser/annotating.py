"""Steps that a participant takes in the browser."""

from playwright.sync_api import expect

from annotator.models import Task
from tests.support.factories import link


def start(page, study, query=""):
    page.goto(link(study, query))
    page.locator("[name=consent][value=yes]").click()
    return page


def wait_for_task(page):
    page.wait_for_selector("#stage:not(.loading) img")


def answer(page, letters="on"):
    wait_for_task(page)
    page.keyboard.type(letters)
    page.keyboard.press("Enter")


def wait_until_saved(page):
    expect(page.locator("#save-state")).to_have_attribute("data-state", "saved")


def ticked(page):
    return page.locator(".choice :checked").evaluate_all("boxes => boxes.map((box) => box.value)")


def stored(study):
    """Each answer's words, in the order of answering."""
    answers = study.tasks.filter(state=Task.State.ANSWERED).order_by("answered_at")
    return list(answers.values_list("prepositions", flat=True))
