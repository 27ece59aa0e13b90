"""Compare the renderer with Sketch's own exports.

    python benchmarks/render_fidelity.py DATA [--pictures DIR]

DATA holds `renders/pairs.json`. `--pictures` saves each pair side by side, Sketch's on the left.
"""

import argparse
import json
import time
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from uilm.drafts import read_draft
from uilm.drafts.drawing import Renderer
from uilm.images import read_image

WITHIN_TWO_PIXELS = (np.hypot(*np.mgrid[-2:3, -2:3]) <= 2).astype(np.uint8)


def edge_f1(ours: np.ndarray, theirs: np.ndarray) -> float:
    found, true = (cv2.Canny(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), 40, 120) for image in (ours, theirs))
    if not (found.any() and true.any()):
        return float(found.any() == true.any())
    precision = (cv2.dilate(true, WITHIN_TWO_PIXELS)[found > 0] > 0).mean()
    recall = (cv2.dilate(found, WITHIN_TWO_PIXELS)[true > 0] > 0).mean()
    return float(2 * precision * recall / (precision + recall or 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pictures", type=Path)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    pairs = json.loads((arguments.data / "renders/pairs.json").read_bytes())
    rows = []
    for name in dict.fromkeys(pair["draft"] for pair in pairs):
        draft = read_draft(arguments.data / name)
        renderer = Renderer(draft)
        for pair in (pair for pair in pairs if pair["draft"] == name):
            theirs = read_image(arguments.data / "renders" / pair["image"])
            region = (0, 0, theirs.shape[1] / pair["scale"], theirs.shape[0] / pair["scale"])
            start = time.process_time()
            ours = renderer.pixels(draft.board(pair["board"]), scale=pair["scale"], region=region)
            seconds = time.process_time() - start
            rows.append((cv2.absdiff(ours, theirs).mean(), edge_f1(ours, theirs), seconds, ours.size / 3e6))
            print("{:40} error {:5.2f}  edge F1 {:.3f}  {:5.2f} s  {:4.1f} Mpx".format(pair["image"], *rows[-1]))
            if arguments.pictures:
                arguments.pictures.mkdir(parents=True, exist_ok=True)
                Image.fromarray(np.hstack([theirs, ours])).save(arguments.pictures / pair["image"], compress_level=1)
    label = f"mean of {len(rows)}"
    print("{:40} error {:5.2f}  edge F1 {:.3f}  {:5.2f} s  {:4.1f} Mpx".format(label, *np.mean(rows, axis=0)))


if __name__ == "__main__":
    main()
