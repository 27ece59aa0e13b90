"""Measure the pages that `uilm code` writes, in Chromium, with and without merging.

    python benchmarks/code_pages.py DATA [--wild DIR] [--sets dev,wild,figma,pages] [--every N] [--keep DIR]

A draft's labelled boards are compared with `uilm render`, and the captures of `pages` with themselves. `--wild` is the
folder that the wild files were laid out in. `--keep` saves the pages, each with its picture beside the design's.

error      The mean absolute difference of Chromium's picture, of 255.
live text  The share of visible text layers whose string is in the page's text. Icon fonts' characters do not count.
flex       The share of containers of several children that have two or more of them in a row or a column.
sound      In a window 20% wider, what spanned the screen still does, and nothing newly overlaps or leaves its parent.
tree       The size of a Sketch board's stored structure and styles against its own JSON, without its symbols'.

The last lines compare merged with unmerged layers: the mean elements, depth, image files and bytes of a page, and of
what lies within a component's box, text aside. A component's bytes are its images'; a page's include HTML and CSS.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean, median

import numpy as np
from asset_browser import opened, picture_of
from PIL import Image

from uilm.boxes import Box, grown, union
from uilm.drafts import Renderer
from uilm.methods import Method
from uilm.output.assets.glyphs import icon_characters
from uilm.output.assets.options import AssetOptions
from uilm.output.assets.survey import Surveyor
from uilm.output.code.site import site_files
from uilm.output.structure_json import stored_structure
from uilm.pipeline.outcome import Outcome
from uilm.pipeline.settings import Settings
from uilm.pipeline.sources import merge_source
from uilm.result import BoardResult
from uilm.structure import Node

WIDER = 1.2
COSTS = ("elements", "depth", "images", "bytes")
BOXES = """() => [...document.querySelectorAll('main, main *')].map((element, _, all) => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    return [left, top, right, bottom, all.indexOf(element.parentElement)];
})"""


@dataclass
class Measured:
    name: str
    error: float
    strings: int
    live: int
    holders: int
    flexed: int
    is_sound: bool
    tree_share: float | None


def labelled(data: Path, wild: Path | None, name: str) -> Iterator[tuple[Path, tuple[str, ...]]]:
    if name == "pages":
        yield from ((path, ()) for path in sorted((data / "pages" / "images").iterdir()))
        return
    folders = {
        "dev": [(data / "drafts/dev/labels", data / "drafts/dev/files")],
        "figma": [(data / "figma/labels", data / "figma/files")],
        "wild": [(data / f"wild/{kind}-labels", wild / kind) for kind in ("sketch", "figma")] if wild else [],
    }
    for labels, files in folders[name]:
        for path in sorted(files.iterdir()):
            if (own := labels / f"{path.stem}.json").exists() and (boards := json.loads(own.read_bytes())["boards"]):
                yield path, tuple(boards)


def is_sound(own: np.ndarray, wide: np.ndarray) -> bool:
    """In the wider window, what spanned the screen still does, and nothing newly overlaps or leaves its parent."""

    def faults(boxes: np.ndarray, room: float) -> tuple[np.ndarray, np.ndarray]:
        parents = boxes[np.maximum(boxes[:, 4].astype(int), 0)]
        outside = (boxes[:, :2] < parents[:, :2] - room).any(1) | (boxes[:, 2:4] > parents[:, 2:4] + room).any(1)
        shared = np.minimum(boxes[:, None, 2:4], boxes[:, 2:4]) - np.maximum(boxes[:, None, :2], boxes[:, :2])
        return outside, (shared > room).all(2) & (boxes[:, None, 4] == boxes[:, 4])

    def spans(boxes: np.ndarray) -> np.ndarray:
        return (boxes[:, 0] <= 1) & (boxes[:, 2] >= boxes[0, 2] - 1)

    grew = not any((after & ~before).any() for before, after in zip(faults(own, 0), faults(wide, 2), strict=True))
    return grew and not (spans(own) & ~spans(wide)).any()


def costs(root: Node, files: dict[str, bytes], within: Box) -> Counter:
    """Count what lies in a box, but for text and what holds text."""

    def inside(node: Node, depth: int) -> Iterator[tuple[Node, int]]:
        counts = union([within, node.box]) == within and not any(below.text for below in node.walk())
        yield from [(node, depth + 1)] * counts
        for child in node.children:
            yield from inside(child, depth + counts)

    found = list(inside(root, 0))
    images = {node.asset for node, _ in found if node.asset}
    size = sum(len(files[f"assets/{name}"]) for name in images)
    return Counter(
        n=1, elements=len(found), depth=max((depth for _, depth in found), default=0), images=len(images), bytes=size
    )


def page_costs(root: Node, files: dict[str, bytes], page: str) -> Counter:
    def depth(node: Node) -> int:
        return 1 + max(map(depth, node.children), default=0)

    images = {f"assets/{node.asset}" for node in root.walk() if node.asset}
    size = sum(len(files[name]) for name in (*images, page, page.removesuffix("html") + "css"))
    return Counter(n=1, elements=len(list(root.walk())), depth=depth(root), images=len(images), bytes=size)


def strings_of(outcome: Outcome) -> dict[int, list[str]]:
    if not outcome.draft:
        return defaultdict(list)
    surveys = Surveyor(outcome.draft, outcome.result, merged=False).screens(range(len(outcome.result.boards)))
    texts = {s.index: [part.shown.text for part in s.parts.root.walk() if part.shown.text] for s in surveys}
    texts = {at: [text for text in own if not any(icon_characters(text))] for at, own in texts.items()}
    return {at: [string for text in own if (string := "".join(text.string.split()))] for at, own in texts.items()}


def tree_share(outcome: Outcome, board: BoardResult) -> float | None:
    """Only Sketch's boards are JSON."""
    if not (outcome.draft and outcome.draft.kind == "sketch" and board.structure):
        return None
    source, tree = outcome.draft.board(board.id).root.record, stored_structure(board.structure)
    return len(json.dumps(tree, separators=(",", ":"))) / len(json.dumps(source, separators=(",", ":")))


def measure(
    path: Path, boards: tuple[str, ...], method: Method, folder: Path, table: dict | None
) -> Iterator[Measured]:
    settings = Settings(method, boards=boards, ocr=not boards)
    outcome = merge_source(path, settings)
    result, files = site_files(outcome, AssetOptions())
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    pages, strings = [name for name in files if name.endswith(".html")], strings_of(outcome)
    screens = [(at, board) for at, board in enumerate(result.boards) if board.structure]
    renderer = outcome.draft and Renderer(outcome.draft)
    for (at, board), name in zip(screens, pages, strict=True):
        design = renderer.pixels(outcome.draft.board(board.id)) if renderer else outcome.image
        density = board.density or 1
        width, height = (max(round(side / density), 1) for side in board.size)
        with opened(folder / name, (width, height), density) as page:
            picture, text, own = (
                picture_of(page),
                "".join(page.inner_text("body").split()),
                np.array(page.evaluate(BOXES)),
            )
            page.set_viewport_size({"width": round(WIDER * width), "height": height})
            sound = is_sound(own, np.array(page.evaluate(BOXES)))
        rows, columns = np.minimum(picture.shape[:2], design.shape[:2])
        pair = picture[:rows, :columns], design[:rows, :columns]
        Image.fromarray(np.hstack(pair)).save((folder / name).with_suffix(".png"), compress_level=1)
        holders = [node for node in board.structure.walk() if len(node.children) > 1]
        flexed = sum(bool(node.layout) and sum(not child.pinned for child in node.children) > 1 for node in holders)
        error, live = float(np.abs(pair[0].astype(int) - pair[1]).mean()), sum(s in text for s in strings[at])
        yield Measured(
            f"{path.stem}/{name}",
            error,
            len(strings[at]),
            live,
            len(holders),
            flexed,
            sound,
            tree_share(outcome, board),
        )
    if table is not None and boards:
        plain = site_files(merge_source(path, replace(settings, merge=False)), AssetOptions())
        for way, (own_result, own_files) in {"merged": (result, files), "unmerged": plain}.items():
            for (at, _), name in zip(screens, pages, strict=True):
                root = own_result.boards[at].structure
                table["whole page", way].update(page_costs(root, own_files, name))
                for component in (entry for entry in result.components if entry.board_index == at):
                    images = (p.box for a in result.assets for p in a.placements if p.component == component.id)
                    box = next((box for box in images if union([box, component.box]) == box), component.box)
                    table[component.kind, way].update(costs(root, own_files, grown(box, 2)))


def report(name: str, pages: list[Measured]) -> None:
    def share(part: str, whole: str) -> str:
        return f"{sum(getattr(p, part) for p in pages) / max(sum(getattr(p, whole) for p in pages), 1):.1%}"

    errors, shares = [page.error for page in pages], [page.tree_share for page in pages if page.tree_share]
    figures = [f"{len(pages)} pages", f"error median {median(errors):.2f}, mean {mean(errors):.2f}"]
    figures += [f"live text {share('live', 'strings')}", f"flex {share('flexed', 'holders')}"]
    figures += [f"sound {mean(page.is_sound for page in pages):.1%}"]
    print(f"{name}:", "; ".join(figures + ([f"tree 1/{1 / median(shares):.0f} of its JSON"] if shares else [])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--wild", type=Path)
    parser.add_argument("--sets", default="dev,wild,figma,pages")
    parser.add_argument("--every", type=int, default=1, help="take every Nth file")
    parser.add_argument("--method", type=Method, default=Method.FUSED)
    parser.add_argument("--no-table", action="store_true", help="leave out the comparison with unmerged layers")
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    table, drafts = None if arguments.no_table else defaultdict(Counter), []
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.sets.split(","):
            pages = []
            for path, boards in list(labelled(arguments.data, arguments.wild, name))[:: arguments.every]:
                for page in measure(path, boards, arguments.method, Path(arguments.keep or scratch, path.stem), table):
                    state = "sound" if page.is_sound else "torn"
                    print(f"  {page.error:5.2f} {page.live}/{page.strings} {state} {page.name}", flush=True)
                    pages.append(page)
            if pages:
                report(name, pages)
            drafts += pages if name != "pages" else []
    if drafts:
        report("all drafts", drafts)
    for (kind, way), total in sorted((table or {}).items()):
        print(f"{kind}, {way}, {total['n']}:", ", ".join(f"{total[cost] / total['n']:.1f} {cost}" for cost in COSTS))


if __name__ == "__main__":
    main()
