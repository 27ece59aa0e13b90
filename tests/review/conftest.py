import os
import shutil

import pytest

from tests.review.drafts import merged, two_screens

_QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def draft(tmp_path):
    return merged(tmp_path, two_screens())


@pytest.fixture(scope="session")
def browser():
    missing = pytest.fail if os.environ.get("UILM_REQUIRE_BROWSER") == "1" else pytest.skip
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        missing("no Chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=_QUIET)


@pytest.fixture
def visit(browser):
    """Open a page from disk. Whatever the test does there, it may cause no error and no request."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    faults, opened = [], set()
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))
    context.on("request", lambda request: request.url in opened or faults.append(request.url))

    def open_page(path):
        opened.add(path.as_uri())
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert not faults
