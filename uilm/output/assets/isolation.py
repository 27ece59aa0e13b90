"""A scene that holds some parts of a board alone, moved to the origin, under all that their ancestors do to them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import pathops

from ...boxes import Box, union
from ...drafts.affine import IDENTITY, Matrix, compose, mapped_box
from ...drafts.drawing.effects import BACKGROUND_BLUR
from ...drafts.drawing.marks import intersection, outline_clip
from ...drafts.drawing.outlines import rounded_box
from ...drafts.drawing.painter import is_alpha_mask
from ...drafts.drawing.scene import Node
from ...drafts.drawing.typesetting import Lettering
from ...drafts.ink import EVERYWHERE
from ...drafts.sketch.records import Record, blurs_of, style_of
from .parts import Part


def lets_through(mask: Node, box: Box) -> bool:
    """Tell whether a mask, or a frame that clips, leaves all of a box as it is."""
    if not mask.outline or is_alpha_mask(mask.record):
        return False
    clip = outline_clip(mask.outline, mask.matrix)
    if intersection(box, clip.box) != box:
        return False
    try:
        outside = rounded_box(box).combined(mask.outline.mapped(mask.matrix), pathops.PathOp.DIFFERENCE)
    except pathops.PathOpsError:
        return False
    return not outside.commands


def isolated(parts: Sequence[Part], origin: tuple[float, float], typeset: Callable[[Record], Lettering]) -> Node:
    """Return the root of the scene. Masks that cut nothing off are left out, so that copies come out alike."""
    shift: Matrix = (1, 0, 0, 1, -origin[0], -origin[1])
    reach = union(part.node.reach or part.box for part in parts)
    whole = set(parts)
    below: dict[Part | None, dict[Part, None]] = defaultdict(dict)
    for part in parts:
        for step in (part, *part.ancestors()):
            below[step.parent][step] = None

    def moved(node: Node) -> Node:
        return replace(
            node,
            matrix=compose(shift, node.matrix),
            reach=mapped_box(shift, node.reach) if node.reach else None,
            lettering=typeset(node.record) if node.lettering else None,
            children=node.children and [moved(child) for child in node.children],
        )

    def chosen(part: Part) -> Node:
        node = moved(part.node if part.children or part.is_leaf else replace(part.node, children=[]))
        return node if part.parent else _as_layer(node)

    def holder(part: Part) -> Node:
        node, children = part.node, siblings(part)
        if not part.parent:
            return Node({}, IDENTITY, node.size, children=children, reach=EVERYWHERE)
        clips = node.clips and not lets_through(node, reach)
        outline, matrix = node.outline if clips else None, compose(shift, node.matrix)
        record = _passed_down(node.record)
        return Node(record, matrix, node.size, outline, None, children, node.tint, clips=clips, reach=EVERYWHERE)

    def siblings(parent: Part | None) -> list[Node]:
        nodes = []
        for part in below[parent]:
            mask = part.mask if part.mask and not lets_through(part.mask, reach) else None
            if mask:
                nodes.append(replace(moved(mask), record=mask.record | {"isVisible": False}))
            node = chosen(part) if part in whole else holder(part)
            node.record = node.record | {"hasClippingMask": False, "shouldBreakMaskChain": not mask}
            nodes.append(node)
        return nodes

    return Node({}, IDENTITY, (0, 0), children=siblings(None))


def _passed_down(record: Record) -> Record:
    """Keep what a container does to each layer in it."""
    blurs = [blur for blur in blurs_of(record) if blur.get("type") != BACKGROUND_BLUR]
    style = {"contextSettings": style_of(record).get("contextSettings"), "blurs": blurs}
    return {"name": record.get("name"), "style": style}


def _as_layer(board: Node) -> Node:
    """Make a board drawable as Sketch exports it."""
    background = board.background if board.record.get("includeBackgroundColorInExport", True) else None
    record = board.record if board.is_frame else {"name": board.record.get("name")}
    return replace(board, record=record, background=background, reach=EVERYWHERE)
