"""What the asset benchmarks share: merging an input, and a page's picture from headless Chromium."""

import atexit
import io
import shutil
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from uilm.methods import Method
from uilm.pipeline.outcome import Outcome
from uilm.pipeline.settings import Settings
from uilm.pipeline.sources import merge_source

STYLE = "<style>body{margin:0}body *{position:absolute;box-sizing:border-box}</style>"


def merged(path: Path, method: str) -> Outcome:
    return merge_source(path, Settings(Method(method)), None)


@cache
def browser() -> Browser:
    if (program := shutil.which("chromium") or shutil.which("google-chrome")) is None:
        raise SystemExit("This benchmark needs chromium on the PATH.")
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


def photograph(body: str, files: dict[str, bytes], size: tuple[int, int], scale: int = 1) -> np.ndarray:
    """Return the RGB picture of a page that lies beside `files`."""
    viewport = {"width": size[0], "height": size[1]}
    with (
        tempfile.TemporaryDirectory() as folder,
        browser().new_page(viewport=viewport, device_scale_factor=scale) as page,
    ):
        for name, data in {
            **files,
            "page.html": f"<!doctype html><meta charset=utf-8>{STYLE}<body>{body}".encode(),
        }.items():
            Path(folder, name).write_bytes(data)
        page.goto(Path(folder, "page.html").as_uri(), timeout=0)
        return np.array(Image.open(io.BytesIO(page.screenshot(timeout=300_000))).convert("RGB"))
