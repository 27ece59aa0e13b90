"""A screenshot with a JSON list of its layers, which is the paper's input."""

import hashlib
from dataclasses import replace
from pathlib import Path

from ..drafts.layer_list import parse_layer_list
from ..files import read_input
from ..fusion.layers.looks import decide_alike
from ..fusion.proposal import density_of
from ..images import read_image
from ..result import BoardResult, MergeResult, Source
from .components import SCREEN, component_of, layer_counts, with_pixel_looks
from .layer_fit import check_fit
from .models import check_models
from .outcome import Outcome
from .proposers import least_score, propose
from .settings import Settings
from .views import screenshot_view


def merge_layer_list(path: Path, layers: Path, settings: Settings) -> Outcome:
    """Find the components among listed layers. Boxes are in the list's units."""
    check_models(settings)
    image, listed = read_image(path), read_input(layers)
    parsed = parse_layer_list(listed, layers, (image.shape[1], image.shape[0]))
    table, warnings = parsed.table, parsed.warnings + check_fit(parsed, image, layers)
    density = image.shape[1] / table.size[0]
    proposals = propose(table, screenshot_view(image, table), settings)
    [chosen] = decide_alike([table], [proposals], least_score(settings))
    components = with_pixel_looks([component_of(table, proposal, SCREEN, 0) for proposal in chosen], image, density)
    source = Source(path.name, "layers", *(hashlib.sha256(data).hexdigest() for data in (read_input(path), listed)))
    board = BoardResult(SCREEN, (), path.stem, "", "screenshot", table.size, *layer_counts(table, components))
    board = replace(board, density=round(density * density_of(table), 2))
    result = MergeResult(source, settings.method, (board,), components, warnings=tuple(warnings))
    return Outcome(result, image=image, table=table)
