"""What the benchmarks of assets and pages share: merging an input, and a page's picture from headless Chromium."""

import atexit
import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from uilm.methods import Method
from uilm.pipeline.outcome import Outcome
from uilm.pipeline.settings import Settings
from uilm.pipeline.sources import merge_source

PROGRAMS = ("chromium-headless-shell", "chromium", "google-chrome")
STYLE = "<style>body{margin:0}body *{position:absolute;box-sizing:border-box}</style>"


def merged(path: Path, method: str) -> Outcome:
    return merge_source(path, Settings(Method(method)), None)


@cache
def browser() -> Browser:
    if (program := next(filter(None, map(shutil.which, PROGRAMS)), None)) is None:
        raise SystemExit("This benchmark needs chromium on the PATH.")
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@contextmanager
def opened(path: Path, size: tuple[int, int], scale: float = 1) -> Iterator[Page]:
    """Open a page in a window of this size, with no network."""
    viewport = {"width": size[0], "height": size[1]}
    with browser().new_page(viewport=viewport, device_scale_factor=scale, offline=True) as page:
        page.goto(path.resolve().as_uri(), timeout=0)
        page.evaluate("document.fonts.ready.then(() => 0)")
        yield page


def picture_of(page: Page) -> np.ndarray:
    return np.array(Image.open(io.BytesIO(page.screenshot(timeout=300_000))).convert("RGB"))


def photograph(body: str, files: dict[str, bytes], size: tuple[int, int], scale: int = 1) -> np.ndarray:
    """Return the RGB picture of a page that lies beside `files`."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in (
            files | {"page.html": f"<!doctype html><meta charset=utf-8>{STYLE}<body>{body}".encode()}
        ).items():
            Path(folder, name).write_bytes(data)
        with opened(Path(folder, "page.html"), size, scale) as page:
            return picture_of(page)
