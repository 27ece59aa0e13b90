"""What the review page costs to make and to use, and whether `uilm apply` repeats the merge.

python benchmarks/review_page.py DRAFT... [--apply-only]. Times are CPU time; the browser is the Chromium on PATH.
"""

import argparse
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from uilm.drafts import read_draft
from uilm.output import encode_result, read_result
from uilm.output.assets import export_assets
from uilm.output.review import review_page
from uilm.pipeline.applying import apply_result
from uilm.pipeline.designs import merge_draft
from uilm.pipeline.outcome import Outcome
from uilm.pipeline.settings import Settings

KEY_PRESSES = 20


def is_repeated(path: Path, outcome: Outcome, folder: Path) -> bool:
    stored = folder / "result.json"
    stored.write_bytes(encode_result(outcome.result))
    draft = read_draft(path)
    apply_result(draft, read_result(stored), stored)
    return outcome.draft is not None and draft.to_bytes() == outcome.draft.to_bytes()


def browser_times(browser: Browser, path: Path) -> tuple[float, float]:
    """Return the main thread's milliseconds for opening the page, and for one decision."""
    page = browser.new_page()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    page.goto(path.as_uri())
    opened = decided = spent()
    for _ in range(KEY_PRESSES):
        page.keyboard.press("a")
        decided = spent()
    page.close()
    return opened, (decided - opened) / KEY_PRESSES


def page_figures(outcome: Outcome, browser: Browser, folder: Path) -> str:
    exported = export_assets(outcome)
    result = replace(outcome.result, assets=exported.assets, glyphs=exported.glyphs)
    start = time.process_time()
    size = (folder / "page.html").write_bytes(review_page(replace(outcome, result=result), exported.files))
    made = time.process_time() - start
    opening, deciding = browser_times(browser, folder / "page.html")
    masters = sum(board.kind == "master" for board in result.boards)
    return (
        f"{len(result.boards) - masters} screens, {masters} masters, {len(result.components)} components; "
        f"{size / 1e6:.1f} MB in {made:.1f} s; opens in {opening:.0f} ms, {deciding:.0f} ms a decision"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drafts", nargs="+", type=Path)
    parser.add_argument("--apply-only", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-background-networking"]
        browser = (
            None
            if arguments.apply_only
            else playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        )
        for path in arguments.drafts:
            outcome = merge_draft(path, Settings())
            repeated = "same bytes" if is_repeated(path, outcome, Path(folder)) else "DIFFERS"
            figures = page_figures(outcome, browser, Path(folder)) if browser else ""
            print(f"{path.name}: apply gives the {repeated}. {figures}", flush=True)


if __name__ == "__main__":
    main()
