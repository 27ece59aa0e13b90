"""Finding the layers that opaque ones above them hide altogether."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from pathops import PathOp, PathOpsError

from ...boxes import Box, as_boxes, grown
from ...drafts.document import MALFORMED, Layer, LayerType, Outline, Paint, Picture, rounded_box
from ...drafts.drawing.images import Images
from ...drafts.drawing.marks import intersection
from .parts import Part

_SEAM = 0.25  # points of a layer that may stick out from under another, as at the soft edge of an equal one


def mark_covered(root: Part, edge: Box) -> None:
    """Flag the covered layers. Pictures and texts also leave the tree, so that no image of a group shows them."""
    leaves = [part for part in root.leaves() if part.parent]
    covers = []
    for part in leaves:
        with suppress(*MALFORMED):
            covers += [part] * _may_cover(part)
    boxes = as_boxes([grown(intersection(part.frame, part.window), _SEAM) for part in covers])
    orders = np.array([part.order for part in covers])
    for part in leaves if covers else ():
        is_content = bool(part.shown.pictures) or (part.is_leaf and part.has_text)
        seen = intersection(intersection(part.frame if is_content else part.reach, part.window), edge)
        if is_content:
            near = (boxes[:, :2] < seen[2:]).all(1) & (boxes[:, 2:] > seen[:2]).all(1)
        else:  # shapes are many, and give nothing away: only a single box over one counts
            near = (boxes[:, :2] <= seen[:2]).all(1) & (boxes[:, 2:] >= seen[2:]).all(1)
        above = [covers[row] for row in np.flatnonzero(near & (orders > part.order))]
        above = [cover for cover in above if is_content or (cover.shown.outline and cover.shown.outline.radii)]
        with suppress(*MALFORMED, PathOpsError):
            part.is_covered = (
                bool(above) and _corners_lie_under(seen, above) and _is_hidden(part, seen, above, is_content)
            )
        if part.is_covered and is_content and not part.is_marked:
            part.scene.withheld.add(part.shown)
            if part.is_leaf:
                _remove(part)


def _remove(part: Part) -> None:
    while part.parent and not part.children and (part.is_leaf or not part.has_ground):
        part.parent.children.remove(part)
        part = part.parent
    for above in (part, *part.ancestors()):
        above.has_text = any(child.has_text for child in above.children)


def _may_cover(part: Part) -> bool:
    if (
        part.shown.type is LayerType.TEXT
        or not (part.shown.style.fills or part.shown.picture)
        or not part.shown.outline
    ):
        return False
    for step in (part, *part.ancestors()):
        style = step.shown.style
        is_faded = style.opacity < 1 or (style.tint and style.tint[3] < 1)
        if is_faded or style.blend or any(blur.kind != "background" for blur in style.blurs):
            return False
        if step.mask and step.mask.mask and step.mask.mask.kind != "outline":
            return False
    return not part.shown.box_only


def _corners_lie_under(box: Box, covers: list[Part]) -> bool:
    frames = [grown(cover.frame, _SEAM) for cover in covers]
    corners = [(x, y) for x in box[::2] for y in box[1::2]]
    return all(any(x0 <= x <= x1 and y0 <= y <= y1 for x0, y0, x1, y1 in frames) for x, y in corners)


def _is_hidden(part: Part, seen: Box, covers: list[Part], by_outline: bool) -> bool:
    left = rounded_box(seen)
    for edge in _edges(part) if by_outline else ():
        left = left.combined(edge, PathOp.INTERSECTION)
    for cover in covers:
        if _is_opaque(cover.shown, part.scene.resources.images):
            area, *limits = _edges(cover)
            for limit in limits:
                area = area.combined(limit, PathOp.INTERSECTION)
            if area.commands and not (left := left.combined(area.grown(_SEAM), PathOp.DIFFERENCE)).commands:
                return True
    return False


def _edges(part: Part) -> Iterator[Outline]:
    """Yield a part's outline on the board, and then those of all that clips it."""
    clipping = [above.shown for above in part.ancestors() if above.shown.clips]
    masks = [step.mask for step in (part, *part.ancestors()) if step.mask]
    for layer in (part.shown, *clipping, *masks):
        yield (layer.outline or rounded_box((0, 0, *layer.size))).mapped(layer.matrix)


def _is_opaque(layer: Layer, images: Images) -> bool:
    def fills(picture: Picture) -> bool:
        if picture.mode == "fit":
            return False
        image = images.picture(picture.bitmap)
        return image.mode == "RGB" or image.getchannel("A").getextrema() == (255, 255)

    def is_solid(paint: Paint) -> bool:
        if paint.blend or paint.undrawable or paint.opacity < 1:
            return False
        if paint.picture:
            return fills(paint.picture)
        return all(stop[3] == 1 for _, stop in paint.gradient.stops) if paint.gradient else paint.colour[3] == 1

    return fills(layer.picture) if layer.picture else any(map(is_solid, layer.style.fills))
