"""Chromium against a live server. A script error or a breach of the CSP fails the test."""

import pytest
from django.conf import settings
from django.test import Client

from tests.support.programs import need_module, need_program

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="package")
def chromium():
    program = need_program("chromium", "chromium-browser", "google-chrome")
    with need_module("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium, live_server, transactional_db):
    """Opens a page in a browser profile of its own. Paths are relative to the live server.

    ``user`` is signed in; other options, such as ``color_scheme``, are Playwright's.
    """
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(user=None, phone=False, **options):
        device = PHONE if phone else LAPTOP
        context = chromium.new_context(base_url=live_server.url, **device | options)
        contexts.append(context)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("console", note_breach)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
            context.add_cookies([cookie])
        return context.new_page()

    need_module("playwright.sync_api").expect.set_options(timeout=20_000)
    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def check_accessibility():
    """Asserts that axe-core finds nothing on the page as it stands, in light and in dark."""
    axe = need_module("axe_playwright_python.sync_playwright").Axe()

    def check(page):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            results = axe.run(page)
            assert results.violations_count == 0, f"{scheme}: {results.generate_report()}"

    return check
