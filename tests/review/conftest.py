import os
import shutil

import pytest

from tests.review.drafts import merged, two_screens
from tests.review.pages import Page

_BROWSERS = {
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
_QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A stock Firefox is driven through WebDriver BiDi, which cannot emulate media.
_NO_EMULATION = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")


@pytest.fixture
def draft(tmp_path):
    return merged(tmp_path, two_screens())


def _missing(reason):
    (pytest.fail if os.environ.get("UILM_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="package")
def launched():
    """Return a browser by name, which is started on first use."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _missing("playwright is not installed")
    running = {}

    def browser(name):
        if name not in running:
            path = next(filter(None, map(shutil.which, _BROWSERS[name])), None) or _missing(f"no {name} on PATH")
            options = {"channel": "moz-firefox"} if name == "firefox" else {"args": _QUIET}
            running[name] = getattr(playwright, name).launch(executable_path=path, **options)
        return running[name]

    with sync_playwright() as playwright:
        yield browser
        for started in running.values():
            started.close()


@pytest.fixture
def browser_name():
    """A test or a module overrides this to run in Firefox too."""
    return "chromium"


@pytest.fixture
def visit(launched, browser_name):
    """Open a page from disk. Whatever the test does there, it may cause no error and no request."""
    context = launched(browser_name).new_context(viewport={"width": 1280, "height": 720}, **_NO_EMULATION)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))
    context.on(
        "request",
        lambda sent: sent.url.startswith(("data:", "blob:")) or sent.is_navigation_request() or faults.append(sent.url),
    )
    yield lambda path: Page(context.new_page(), path)
    context.close()
    assert not faults


@pytest.fixture
def page(draft, visit):
    return visit(draft.parent / "out" / "app.html")
