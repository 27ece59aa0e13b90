"""How well the tree describes generated screens with a gradient ground and overlays on it.

python benchmarks/screen_grounds.py

A third of the overlays have a colour of the gradient itself, so part of their outline cannot be seen.
"""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from uilm import classical
from uilm.structure import Gradient

SCREENS, WIDTH, HEIGHT = 30, 750, 1334


def draw_screen(random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, list[tuple[int, ...]]]:
    """Return a 2x screen, its bare ground, and the boxes of a disc, a panel and a button."""
    ends = [tuple(random.integers(low, high, 3).tolist()) for low, high in ((150, 256), (0, 130))]
    ground = classical.paint_background(
        Gradient("top-to-bottom", *ends, random.choice([0, 90, 135, 180])), (WIDTH, HEIGHT)
    )
    picture = Image.fromarray(ground).resize((2 * WIDTH, 2 * HEIGHT))
    draw, side, margin = ImageDraw.Draw(picture), int(random.integers(160, 300)), int(random.integers(30, 120))
    boxes = [(240, 100, 240 + side, 100 + side), (margin, 480, WIDTH - margin, 980), (150, 1080, 600, 1180)]
    for (x0, y0, x1, y1), radius in zip(boxes, (side / 2, 24, 50), strict=True):
        fill = ground[(y0 + y1) // 2, (x0 + x1) // 2] if random.random() < 1 / 3 else random.integers(90, 256, 3)
        draw.rounded_rectangle((2 * x0, 2 * y0, 2 * x1, 2 * y1), 2 * radius, tuple(fill.tolist()))
        draw.text((x0 + x1, y0 + y1), "Continue", "black", ImageFont.load_default(56), "mm")
    return np.array(picture.reduce(2)), ground, boxes


def main() -> None:
    for lossy in (False, True):
        random, grounds, overlays = np.random.default_rng(0), [], []
        for _ in range(SCREENS):
            image, ground, boxes = draw_screen(random)
            if lossy:
                image = cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], cv2.IMREAD_COLOR)
            page = classical.analyse_screen(image, scale=2).structure
            painted = classical.paint_background(page.background, (WIDTH, HEIGHT)) if page.background else 255 - ground
            grounds.append(cv2.absdiff(painted, ground).mean() <= 3)
            filled = [node.box for node in page.walk() if node.background]
            overlays += (classical.ious(boxes, filled).max(axis=1, initial=0) >= 0.9).tolist()
        print(f"{'JPEG' if lossy else 'PNG'}: {sum(grounds)} of {len(grounds)} grounds within 3 grey levels,", end=" ")
        print(f"{sum(overlays)} of {len(overlays)} overlays as filled boxes at IoU 0.9")


if __name__ == "__main__":
    main()
