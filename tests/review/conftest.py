import pytest

from tests.review.drafts import merged, two_screens
from tests.review.pages import Page, library, program

_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def draft(tmp_path):
    return merged(tmp_path, two_screens())


@pytest.fixture(scope="package")
def browser():
    path = program(*_CHROMIUMS)
    with library("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def visit(browser):
    """Open a page from disk. Whatever the test does there, it may cause no error and no request."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))
    context.on("request", lambda sent: sent.is_navigation_request() or faults.append(sent.url))
    yield lambda path: Page(context.new_page(), path)
    context.close()
    assert not faults


@pytest.fixture
def page(draft, visit):
    return visit(draft.parent / "out" / "app.html")
