"""Compare each SVG asset, as Chromium draws it, with the renderer's picture of it. Also time the export.

    python benchmarks/asset_fidelity.py DRAFTS [--method M] [--pictures DIR]

Both are drawn at 2x over mid grey, on which white and black ink show alike. The error is the mean difference of the
pixels, out of 255. `--pictures` saves the pairs that are over the limit, Chromium's on the left.
"""

import argparse
import io
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from asset_browser import merged, photograph
from PIL import Image

from uilm.output.assets import AssetOptions
from uilm.output.describing import describe

LIMIT = 4
GREY = (128, 128, 128)
PAGE = 2000  # pixels each way, unless one asset needs more


class Pair(NamedTuple):
    name: str
    svg: bytes
    png: bytes


def pages(pairs: list[Pair]) -> Iterator[list[tuple[Pair, int, int, int, int]]]:
    """Shelve the assets, lowest first, and yield each full page as (pair, x, y, width, height)."""
    sizes = {pair.name: Image.open(io.BytesIO(pair.png)).size for pair in pairs}
    page: list[tuple[Pair, int, int, int, int]] = []
    x = y = bottom = 0
    for pair in sorted(pairs, key=lambda pair: sizes[pair.name][1]):
        width, height = sizes[pair.name]
        if x + width > PAGE:
            x, y = 0, bottom
        if y + height > PAGE and page:
            yield page
            page, x, y, bottom = [], 0, 0, 0
        page.append((pair, x, y, width, height))
        x, bottom = x + width + 2, max(bottom, y + height + 2)
    yield from [page] if page else []


def compared(pairs: list[Pair]) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    for page in pages(pairs):
        tags = [
            f'<img src="{at}.svg" style="left:{x}px;top:{y}px;width:{width}px;height:{height}px">'
            for at, (_, x, y, width, height) in enumerate(page)
        ]
        size = max(x + width for _, x, _, width, _ in page), max(y + height for _, _, y, _, height in page)
        files = {f"{at}.svg": pair.svg for at, (pair, *_) in enumerate(page)}
        shot = photograph(f"<style>html{{background:rgb{GREY}}}</style>{''.join(tags)}", files, size)
        for pair, x, y, width, height in page:
            ours = Image.open(io.BytesIO(pair.png)).convert("RGBA")
            ours = Image.alpha_composite(Image.new("RGBA", ours.size, GREY), ours).convert("RGB")
            yield pair.name, shot[y : y + height, x : x + width], np.array(ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("drafts", type=Path)
    parser.add_argument("--method", default="classical")
    parser.add_argument("--pictures", type=Path)
    arguments = parser.parse_args()
    pairs, totals = [], np.zeros(4)
    for path in sorted(arguments.drafts.glob("*.sketch")):
        outcome = merged(path, arguments.method)
        start = time.process_time()
        result, files = describe(outcome, AssetOptions())
        screens = sum(board.kind != "master" for board in outcome.result.boards)
        row = (
            screens,
            len(result.assets),
            sum(len(a.placements) for a in result.assets),
            time.process_time() - start,
        )
        print("{:50.50} {:4} screens {:5} assets {:6} placements {:6.2f} s".format(path.stem, *row), flush=True)
        totals += row
        pixels = describe(outcome, AssetOptions(format="png")).files
        vectors = (asset.name for asset in result.assets if asset.files[0] == f"{asset.name}.svg")
        pairs += [Pair(f"{path.stem}-{name}", files[f"{name}.svg"], pixels[f"{name}@2x.png"]) for name in vectors]
    print("{:50} {:4.0f} screens {:5.0f} assets {:6.0f} placements {:6.2f} s".format("all", *totals))
    errors = []
    for name, theirs, ours in compared(pairs):
        errors.append(error := np.abs(theirs.astype(np.int16) - ours).mean())
        if error > LIMIT:
            print(f"{name}: error {error:.1f} at {ours.shape[1]} × {ours.shape[0]}")
            if arguments.pictures:
                arguments.pictures.mkdir(parents=True, exist_ok=True)
                Image.fromarray(np.hstack([theirs, ours])).save(arguments.pictures / f"{name}.png")
    size = np.median([len(pair.svg) for pair in pairs])
    print(
        f"{len(errors)} SVG assets, median {size:.0f} bytes: mean error {np.mean(errors):.2f}, worst {max(errors):.2f}"
    )
    print(f"{sum(error > LIMIT for error in errors)} are over {LIMIT}")


if __name__ == "__main__":
    main()
