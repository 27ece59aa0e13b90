"""How often the density is right, and how much the icons that are found depend on a screen's size.

python benchmarks/screen_density.py DATA [--weights FILE]

DATA holds `pages/` and `screens/dev/`. The screens' density is not recorded, so they are taken to be 384 points wide.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

import uilm
from uilm import classical
from uilm.density import PHONE_WIDTH
from uilm.images import read_image

PHONE_WIDTHS = 1080, 1170, 1280, 1440


def resized(image: np.ndarray, factor: float) -> np.ndarray:
    return cv2.resize(
        image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    )


def densities(screens: list[tuple[str, Path, float | None]]) -> None:
    random, hits = np.random.default_rng(0), defaultdict(list)
    for group, path, density in screens:
        image = read_image(path)
        height, width = image.shape[:2]
        density = density or width / PHONE_WIDTH
        down, across = (int(side * random.uniform(0.5, 0.95)) for side in (height, width))
        top, left = random.integers(height - down), random.integers(width - across)
        factor = np.exp(random.uniform(np.log(max(0.5, 0.75 / density)), np.log(1.25)))
        variants = [
            ("as captured", image, density),
            ("cropped", image[top : top + down, left : left + across], density),
            ("resized", resized(image, factor), density * factor),
        ]
        for name, variant, true in variants:
            hits[group, name].append(abs(classical.screen_scale(variant) / true - 1) <= 0.15)
    for (group, name), found in hits.items():
        print(f"{group}, {name}: {sum(found)} of {len(found)} within 15%")


def icon_f1(pages: list[dict], folder: Path, weights: Path | None, width: int | None, canvas: bool = False) -> float:
    hits = found_count = labelled = 0
    for page in pages:
        image = read_image(folder / page["file"])
        factor = width / image.shape[1] if width else 1
        image = resized(image, factor)
        if canvas:
            margins = (0, max(2160 - image.shape[0], 0)), (0, 3840 - image.shape[1]), (0, 0)
            image = np.pad(image, margins, constant_values=255)
        found = uilm.detect(image, weights=weights).labelled("graphic").boxes / factor
        forms = ([label.get(key, label["box"]) for label in page["graphic"]] for key in ("box", "or"))
        is_hit = np.maximum(*(classical.ious(found, boxes) for boxes in forms)) >= 0.5
        is_free = classical.containment(found, page["free"]).sum(axis=1) > 0.5
        hits, labelled = hits + is_hit.any(axis=0).sum(), labelled + len(page["graphic"])
        found_count += (is_hit.any(axis=1) | ~is_free).sum()
    return 2 * hits / (found_count + labelled)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--weights", type=Path)
    options = parser.parse_args()
    pages, folder = json.loads((options.data / "pages/truth.json").read_text("utf-8")), options.data / "pages/images"
    screens = [("screens", path, None) for path in sorted((options.data / "screens/dev/images").iterdir())]
    densities([*(("pages", folder / page["file"], page["scale"]) for page in pages), *screens])
    phones, desktops = ([page for page in pages if page["view"] == view] for view in ("phone", "desktop"))
    for width in PHONE_WIDTHS:
        print(f"phone pages {width} wide: icon F1 {icon_f1(phones, folder, options.weights, width):.3f}")
    for canvas in (False, True):
        print(
            f"desktop pages{' on 4K' * canvas}: icon F1 {icon_f1(desktops, folder, options.weights, None, canvas):.3f}"
        )


if __name__ == "__main__":
    main()
