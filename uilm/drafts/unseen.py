"""Which layers a board does not show: those off it, cut away, clear, or wholly under an opaque box."""

from collections.abc import Iterator

from ..boxes import Box, grown, overlaps
from .document import MALFORMED, Board, Layer, LayerType, clipping_masks

_CORNER = 0.3  # of its radius, how far a rounded corner recedes along the diagonal
_MOST_COVERS = 200  # the largest are kept, so that the time stays linear


def unseen_layers(board: Board) -> set[Layer]:
    """Return the layers, of `board.root.walk()`, whose own boxes do not show at all. It errs towards "seen"."""
    unseen: set[Layer] = set()
    covers: list[Box] = []

    def visit(parent: Layer, window: Box | None, is_solid: bool) -> None:
        """Go from the front. `window` is what clipping leaves; `is_solid` says that no parent fades or cuts."""
        for layer, mask in reversed(list(zip(parent.children, clipping_masks(parent.children), strict=True))):
            if not layer.is_drawn:
                continue
            within = window if mask is None else _common(window, parent.children[mask].box)
            shown = _common(within, grown(layer.box, 0.5))
            opacity, is_plain, plate = _look_of(layer)
            is_hidden = not (shown and opacity) or any(_holds(grown(cover, 0.5), shown) for cover in covers)
            solid = is_solid and is_plain and mask is None
            inner = None if not opacity else shown if layer.clips else within
            visit(layer, inner, solid and not (layer.clips and layer.outline and any(layer.outline.radii or (1,))))
            if all(child in unseen for child in _drawn(layer)) and (is_hidden or layer.type is LayerType.GROUP):
                unseen.add(layer)
            if solid and plate and (cover := _common(within, plate)):
                covers.append(cover)
                covers.sort(key=lambda box: (box[0] - box[2]) * (box[3] - box[1]))
                del covers[_MOST_COVERS:]

    visit(board.root, (0, 0, *board.size), is_solid=True)
    return unseen


def _drawn(layer: Layer) -> Iterator[Layer]:
    return (child for child in layer.children if child.is_drawn)


def _look_of(layer: Layer) -> tuple[float, bool, Box | None]:
    """Return a layer's opacity, whether it is painted as it is, and the box that its own fill hides for certain."""
    try:
        style, (_, skew, slant, *_) = layer.style, layer.matrix
        is_plain = style.opacity == 1 and not (style.blend or style.blurs or layer.is_stencil)
        is_filled = any(fill.is_colour and fill.colour[3] == 1 and not fill.blend for fill in style.fills)
        is_box = (
            is_filled and layer.type in (LayerType.SHAPE, LayerType.FRAME) and not (skew or slant or layer.box_only)
        )
        radii = layer.outline.radii if is_box and layer.outline else None
        return style.opacity, is_plain, None if radii is None else grown(layer.box, -_CORNER * max(radii))
    except MALFORMED:
        return 1, False, None


def _common(a: Box | None, b: Box) -> Box | None:
    return (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])) if a and overlaps(a, b) else None


def _holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and outer[2] >= inner[2] and outer[3] >= inner[3]
