"""Run the examples of routines.md, and save the `pictures` that each one leaves under the name that the page shows.

python docs/draw_routines.py [OUTPUT_FOLDER]
"""

import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

PAGE = Path(__file__).with_name("routines.md")
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n!\[[^\]]*\]\(([^)]+)\))?", re.DOTALL | re.MULTILINE)
HEIGHT, GAP = 400, 10


def side_by_side(pictures: list[np.ndarray]) -> Image.Image:
    images = [Image.fromarray(picture).convert("RGB") for picture in pictures]
    for image in images:
        image.thumbnail((HEIGHT, HEIGHT), Image.Resampling.LANCZOS)
    sheet = Image.new("RGB", (sum(image.width + GAP for image in images) + GAP, images[0].height + 2 * GAP), "#c8c8c8")
    for place, image in enumerate(images):
        sheet.paste(image, (GAP + place * (image.width + GAP), GAP))
    return sheet


def main(folder: Path) -> None:
    names: dict[str, Any] = {}
    for code, target in EXAMPLE.findall(PAGE.read_text("utf-8")):
        exec(code, names)
        if target:
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            side_by_side(names.pop("pictures")).save(folder / target, quality=70)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else PAGE.parent)
