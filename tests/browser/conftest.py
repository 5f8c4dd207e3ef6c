import shutil

import pytest

from support import lacking

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


# Playwright keeps an event loop running, which must end before other folders' tests start.
@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ModuleNotFoundError:
        lacking("Playwright")
    if not (chromium := shutil.which("chromium")):
        lacking("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if a page logs, throws, alerts or asks for anything remote."""
    contexts, faults = [], []

    def visit(path, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda ask: ask.url.startswith("file:") or faults.append(ask.url))
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=40_000)
    return expect
