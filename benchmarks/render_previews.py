"""Compare the renderer with the preview that Sketch saved into each file below a folder.

    python benchmarks/render_previews.py FOLDER [--only WORD]... [--pictures DIR]

It is meant for small files of one feature each, such as the `test` folder of github.com/army8735/sketch-editor.
A preview shows one board, with room for its effects, and its background only if that is exported. So each board is
slid under it, with and without its background, and the best fit counts.
A file matches if at most 1% of its pixels, smoothed over 3 × 3, are off by more than 16 of 255 in any channel.
Files with the same preview count once. `--pictures` saves each pair that differs, Sketch's on the left.
"""

import argparse
import io
import zipfile
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from uilm.drafts import Board, Renderer, read_draft

PREVIEW = "previews/preview.png"
LONGEST_PREVIEW = 1500
MOST_ERROR, MOST_WRONG = 16, 0.01


def best_fit(renderer: Renderer, board: Board, preview: np.ndarray, *, background: bool) -> np.ndarray:
    height, width, _ = preview.shape
    scale = min(max(width, height) / max(board.size), 1) if max(width, height) >= LONGEST_PREVIEW else 1
    x, y = (shift % 1 for shift in board.root.matrix[4:])  # a page's preview lies on the page's pixel grid
    across, down = (abs(side // scale - own // 1) + 2 for side, own in zip((width, height), board.size, strict=True))
    region = (x - across, y - down, x + board.size[0] + across, y + board.size[1] + down)
    if background:
        drawn = renderer.pixels(board, scale=scale, region=region)
    else:
        clear = Image.fromarray(renderer.rgba(board, scale=scale, region=region, background=False))
        drawn = np.array(Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).convert("RGB"))
    left, top = cv2.minMaxLoc(cv2.matchTemplate(drawn, preview, cv2.TM_SQDIFF))[2]
    return drawn[top : top + height, left : left + width]


def wrong_share(ours: np.ndarray, theirs: np.ndarray) -> float:
    return float((cv2.absdiff(cv2.blur(ours, (3, 3)), cv2.blur(theirs, (3, 3))).max(2) > MOST_ERROR).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", help="a part of the path")
    parser.add_argument("--pictures", type=Path)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    seen, rows = set(), []
    for path in sorted(arguments.folder.rglob("*.sketch")):
        with zipfile.ZipFile(path) as archive:
            saved = archive.read(PREVIEW) if PREVIEW in archive.namelist() else None
        if saved is None or saved in seen or not any(word in str(path) for word in arguments.only or [""]):
            continue
        seen.add(saved)
        draft, theirs = read_draft(path), np.array(Image.open(io.BytesIO(saved)).convert("RGB"))
        renderer, name = Renderer(draft), "-".join(path.relative_to(arguments.folder).with_suffix("").parts)
        fits = [best_fit(renderer, board, theirs, background=on) for board in draft.boards for on in (True, False)]
        ours = min(fits or [np.full_like(theirs, 255)], key=lambda fit: cv2.absdiff(fit, theirs).mean())
        lacks_font = any("font" in warning for warning in renderer.warnings)
        rows.append((wrong_share(ours, theirs), name, lacks_font, len(renderer.warnings)))
        if arguments.pictures and rows[-1][0] > MOST_WRONG:
            arguments.pictures.mkdir(parents=True, exist_ok=True)
            Image.fromarray(np.hstack([theirs, ours])).save(arguments.pictures / f"{name}.png", compress_level=1)
    for wrong, name, lacks_font, warnings in sorted(rows, reverse=True):
        if wrong > MOST_WRONG:
            print(f"{wrong:6.1%}  {name}  {'(a font is missing)' if lacks_font else '(warned)' if warnings else ''}")
    tally = Counter((lacks_font, wrong <= MOST_WRONG) for wrong, _, lacks_font, _ in rows)
    for lacks_font, label in ((False, "with all their fonts"), (True, "with a missing font")):
        print(f"{tally[lacks_font, True]} of {tally[lacks_font, True] + tally[lacks_font, False]} match {label}")


if __name__ == "__main__":
    main()
