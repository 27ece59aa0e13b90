"""A screenshot with a JSON list of its layers, which is the paper's input."""

import hashlib
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from ..boxes import Box
from ..drafts.layer_list import parse_layer_list
from ..files import read_input
from ..fusion.layers.looks import decide_alike
from ..images import read_image
from ..result import BoardResult, MergeResult, Source
from .components import SCREEN, component_of, layer_counts, with_pixel_looks
from .layer_fit import check_fit
from .models import check_models
from .outcome import Outcome
from .proposers import least_score, propose
from .settings import Settings


def merge_layer_list(path: Path, layers: Path, settings: Settings) -> Outcome:
    """Find the components among listed layers. Boxes are in the list's units."""
    check_models(settings)
    image, listed = read_image(path), read_input(layers)
    parsed = parse_layer_list(listed, layers, (image.shape[1], image.shape[0]))
    table, warnings = parsed.table, parsed.warnings + check_fit(parsed, image, layers)
    density = image.shape[1] / table.size[0]
    proposals = propose(table, partial(crop_screen, image, density), settings)
    [chosen] = decide_alike([table], [proposals], least_score(settings))
    components = with_pixel_looks([component_of(table, proposal, SCREEN, 0) for proposal in chosen], image, density)
    source = Source(path.name, "layers", *(hashlib.sha256(data).hexdigest() for data in (read_input(path), listed)))
    board = BoardResult(SCREEN, (), path.stem, "", "screenshot", table.size, *layer_counts(table, components))
    result = MergeResult(source, settings.method, (board,), components, warnings=tuple(warnings))
    return Outcome(result, image=image, table=table)


def crop_screen(image: np.ndarray, density: float, region: Box, scale: float) -> np.ndarray:
    """Return a region of the screen as `areas.Draw` does. What lies beside the screenshot is white."""
    x0, y0, x1, y1 = region
    canvas = Image.new("RGB", (max(round((x1 - x0) * scale), 1), max(round((y1 - y0) * scale), 1)), "white")
    shown = np.multiply(region, density).clip(0, image.shape[1::-1] * 2)
    left, top, right, bottom = np.rint((shown / density - (x0, y0, x0, y0)) * scale).astype(int).tolist()
    if right > left and bottom > top:
        part = Image.fromarray(image).resize((right - left, bottom - top), Image.Resampling.BILINEAR, tuple(shown))
        canvas.paste(part, (left, top))
    return np.array(canvas)
