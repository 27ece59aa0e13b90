"""From proposals on a layer table to the entries of a result."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PIL import Image

from ..fusion.layers.looks import look_of
from ..fusion.proposal import Proposal, box_of, kind_of
from ..result import Component, LayerRef, Status
from ..table import LayerTable

SCREEN = "screen"  # the id of a screenshot's one board


def component_of(table: LayerTable, proposal: Proposal, board_id: str, board_index: int) -> Component:
    """Describe a proposal that has not been applied to any draft."""
    layers = tuple(LayerRef(row.id, row.path, row.name) for row in (table.rows[index] for index in proposal.rows))
    kind = kind_of(table, proposal.rows)
    return Component(
        id=component_id(layers),
        board=board_id,
        board_index=board_index,
        name=kind.value,
        kind=kind,
        box=box_of(table, proposal.rows),
        layers=layers,
        score=round(proposal.score, 3),
        reason=proposal.reason,
        status=Status.FOUND,
        look=look_of(table, proposal.rows),
    )


def component_id(layers: Iterable[LayerRef]) -> str:
    return hashlib.sha256(repr(sorted((layer.path, layer.id) for layer in layers)).encode()).hexdigest()[:12]


def with_pixel_looks(components: Iterable[Component], image: np.ndarray, density: float = 1.0) -> tuple[Component, ...]:
    """Tell copies apart by their pixels, since listed layers and fragments say too little about how they look."""
    picture = Image.fromarray(image)

    def look(component: Component) -> str:
        x0, y0, x1, y1 = np.rint(np.multiply(component.box, density).clip(0, picture.size * 2)).astype(int).tolist()
        part = picture.crop((x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)))
        thumbnail = np.asarray(part.resize((12, 12), Image.Resampling.BOX)) >> 5
        return hashlib.sha256(repr(part.size).encode() + thumbnail.tobytes()).hexdigest()[:12]

    return tuple(replace(component, look=look(component)) for component in components)


def layer_counts(table: LayerTable, components: Iterable[Component]) -> tuple[int, int]:
    """Count the layers that paint something, before and after each component becomes one."""
    return len(table.leaves), len(table.leaves) - sum(map(layers_spared, components))


def layers_spared(component: Component) -> int:
    return max(len(component.layers) - 1, 0)  # a box that was drawn in review has none
