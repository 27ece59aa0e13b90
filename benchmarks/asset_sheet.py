"""Draw a contact sheet of the assets of some drafts or screenshots, to see whether they are whole things.

python benchmarks/asset_sheet.py INPUT... -o SHEET.png [--method M] [--most N] [--crf]
"""

import argparse
import html
from pathlib import Path

from asset_browser import merged, photograph
from PIL import Image

from uilm.output.assets import AssetOptions
from uilm.output.describing import describe

COLUMNS, CELL = 18, 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("inputs", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--method", default="classical")
    parser.add_argument("--most", type=int, default=1000, help="assets of one input, evenly spread")
    parser.add_argument("--crf", action="store_true")
    arguments = parser.parse_args()
    files, cells = {}, []
    for path in arguments.inputs:
        result, images = describe(merged(path, arguments.method), AssetOptions(crf=arguments.crf))
        for asset in result.assets[:: len(result.assets) // arguments.most + 1]:
            row, column = divmod(len(cells), COLUMNS)
            name = f"{len(cells)}{Path(asset.files[0]).suffix}"
            files[name] = images[asset.files[0]]
            x0, y0, x1, y1 = asset.placements[0].box
            zoom = min(2, (CELL - 8) / (x1 - x0), (CELL - 30) / (y1 - y0))
            label = f"{html.escape(asset.files[0])} ×{len(asset.placements)}"
            cells.append(
                f'<div style="left:{column * CELL}px;top:{row * CELL}px;width:{CELL - 4}px;font:10px/10px sans-serif">'
                f'<img src="{name}" style="width:{(x1 - x0) * zoom}px;height:{(y1 - y0) * zoom}px;background:#b9c4b0">'
                f'<span style="top:{CELL - 30}px;height:30px;overflow:hidden;word-break:break-all">{label}</span></div>'
            )
    size = COLUMNS * CELL, -(-len(cells) // COLUMNS) * CELL
    Image.fromarray(photograph("".join(cells), files, size)).save(arguments.output)


if __name__ == "__main__":
    main()
