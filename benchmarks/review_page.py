"""What the review page costs to make and to use, and whether `uilm apply` repeats the merge.

python benchmarks/review_page.py DRAFT... [--boards N] [--apply-only]. `--boards` repeats the artboards until
there are N, each with ids of its own. Times are CPU time; the browser is the Chromium on PATH.
"""

import argparse
import copy
import itertools
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from uilm.drafts.sketch import SketchDraft, build
from uilm.drafts.sketch.records import descendants_of, record_of
from uilm.methods import Method
from uilm.output.assets import AssetOptions
from uilm.output.describing import describe
from uilm.output.review import review_page
from uilm.pipeline.decisions import Decisions
from uilm.pipeline.designs import merge_draft
from uilm.pipeline.outcome import Outcome
from uilm.pipeline.settings import Settings

REPEATS = 10


def multiplied(path: Path, count: int) -> bytes:
    draft = SketchDraft(path.read_bytes())
    artboards = [board.root for board in draft.boards if board.kind == "artboard"]
    pages = list(draft.pages.values())
    for number, root in zip(range(len(artboards), count), itertools.cycle(artboards)):
        board = copy.deepcopy(record_of(root))
        for record in (board, *descendants_of(board)):
            record["do_objectID"] = build.derived_id(f"{number}/{record['do_objectID']}")
        pages[root.path[0]]["layers"].append(board)
        draft.mark_changed(root)
    return draft.to_bytes()


def is_repeated(path: Path, outcome: Outcome, settings: Settings) -> bool:
    applied = merge_draft(path, settings, Decisions(outcome.result, "", "", is_binding=True))
    return applied.draft.to_bytes() == outcome.draft.to_bytes()


def browser_times(browser: Browser, path: Path) -> str:
    """Time the main thread: for opening the page, and for the slowest of several clicks of each kind."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(300_000)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def click(selector: str, at: int) -> float:
        box = page.locator(selector).nth(at).bounding_box()
        before = spent()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return spent() - before

    page.goto(path.as_uri())
    page.wait_for_selector("header")
    figures = [f"opens in {spent():.0f} ms"]
    clicks = {
        "a row": lambda turn: click("#list .row", turn % 4),
        "Accept": lambda _: click("#accept", 0),
        "the screen": lambda _: click("#screen", 0),
        "the next screen": lambda _: click("#next-screen:enabled, #previous-screen:enabled", -1),
    }
    for name, action in clicks.items():
        times = sorted(map(action, range(REPEATS)))
        figures.append(f"{name} {times[REPEATS // 2]:.0f} ms (at most {times[-1]:.0f})")
    page.close()
    return ", ".join(figures)


def page_figures(outcome: Outcome, browser: Browser, folder: Path) -> str:
    seen = set()
    result, files = describe(outcome, AssetOptions(), seen=seen)
    start = time.process_time()
    size = (folder / "page.html").write_bytes(review_page(replace(outcome, result=result), files, seen))
    made = time.process_time() - start
    masters = sum(board.kind == "master" for board in result.boards)
    return (
        f"{len(result.boards) - masters} screens, {masters} masters, {result.layers_before} layers, "
        f"{len(result.components)} components; {size / 1e6:.1f} MB in {made:.1f} s; "
        + browser_times(browser, folder / "page.html")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drafts", nargs="+", type=Path)
    parser.add_argument("--boards", type=int)
    parser.add_argument("--method", type=Method, default=Method.FUSED)
    parser.add_argument("--apply-only", action="store_true")
    arguments = parser.parse_args()
    settings = Settings(arguments.method)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        quiet = ["--disable-gpu", "--disable-background-networking"]
        browser = None if arguments.apply_only else playwright.chromium.launch(executable_path=chromium, args=quiet)
        for source in arguments.drafts:
            path = Path(folder, source.name)
            path.write_bytes(multiplied(source, arguments.boards) if arguments.boards else source.read_bytes())
            outcome = merge_draft(path, settings)
            repeated = "same bytes" if is_repeated(path, outcome, settings) else "DIFFERS"
            figures = page_figures(outcome, browser, Path(folder)) if browser else ""
            print(f"{path.name}: apply gives the {repeated}. {figures}", flush=True)


if __name__ == "__main__":
    main()
