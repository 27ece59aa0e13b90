"""What a board shows, as a tree: symbols expanded, and all that is hidden, clear or clipped away left out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...boxes import Box, grown, overlaps, union
from ...drafts.affine import mapped_box
from ...drafts.drawing.marks import intersection
from ...drafts.drawing.painter import is_alpha_mask
from ...drafts.drawing.scene import Node, Warn, forgiving
from ...drafts.ink import EVERYWHERE, paints_of
from ...drafts.masks import is_mask
from ...drafts.sketch.records import Record, enabled, is_visible, opacity_of
from ...drafts.tree import Board, Layer
from ...tags import MERGE, NO_MERGE


@dataclass(eq=False, slots=True)
class Part:
    node: Node
    parent: "Part | None"
    layer: Layer  # the board's own layer that it is, or the instance that it lies in
    inside: tuple[str, ...]  # within an instance: the ids of nested instances, and its own
    symbol: str | None  # the symbol of whose master it is a layer
    mask: Node | None  # the sibling that clips it
    window: Box  # what all the masks and frames around it let through
    order: int
    box: Box = EVERYWHERE  # around the frames of what it paints, within the window
    has_text: bool = False
    has_ground: bool = False  # a container that paints something of its own
    children: list["Part"] = field(default_factory=list)

    @property
    def record(self) -> Record:
        return self.node.record

    @property
    def name(self) -> str:
        return str(self.record.get("name") or "")

    @property
    def address(self) -> str:
        return "/".join((self.layer.id, *self.inside))

    @property
    def frame(self) -> Box:
        return frame_on_board(self.node)

    @property
    def is_leaf(self) -> bool:
        return self.node.children is None

    @property
    def is_instance(self) -> bool:
        return self.record.get("_class") == "symbolInstance"

    @property
    def is_merged(self) -> bool:
        return MERGE in self.name

    @property
    def is_kept_apart(self) -> bool:
        return any(NO_MERGE in part.name.lower() for part in (self, *self.ancestors()))

    def ancestors(self) -> Iterator["Part"]:
        part = self.parent
        while part:
            yield part
            part = part.parent

    def walk(self) -> Iterator["Part"]:
        """Yield this part and all below it, back to front."""
        pending = [self]
        while pending:
            yield (part := pending.pop())
            pending.extend(reversed(part.children))

    def leaves(self) -> list["Part"]:
        return [part for part in self.walk() if part.is_leaf or part.has_ground]


def frame_on_board(node: Node) -> Box:
    return mapped_box(node.matrix, (0, 0, *node.size))


class Parts:
    """The parts of one board. Its `slices` paint nothing, and so stand outside the tree."""

    def __init__(self, board: Board, scene: Node, warn: Warn) -> None:
        self._warn, self._count = warn, 0
        self._layers = {id(layer.record): layer for layer in board.root.walk(hidden=True)}
        self._edge = EVERYWHERE if board.kind == "loose" else board.root.box
        self.slices: list[Part] = []
        self.symbols: set[str] = set()  # those that the board shows
        symbol = str(board.root.record.get("symbolID")) if board.kind == "master" else None
        self.root = Part(scene, None, board.root, (), symbol, None, EVERYWHERE, 0, board.root.box)
        self._fill(self.root, None)

    def _fill(self, parent: Part, within: tuple[str, ...] | None) -> None:
        window = intersection(parent.window, parent.frame) if parent.node.clips and parent.parent else parent.window
        symbol = str(parent.record.get("symbolID")) if parent.is_instance else parent.symbol
        with forgiving(parent.record, self._warn):
            parent.has_ground = bool(parent.node.background or (parent.node.is_frame and paints_of(parent.record)))
        mask = None
        for node in parent.node.children or ():
            with forgiving(node.record, self._warn):
                masks = is_mask(node.record) and node.reach
                if masks or node.record.get("shouldBreakMaskChain"):
                    mask = None
                self._count += 1
                own = () if parent.is_instance else (str(node.record.get("do_objectID")),)
                layer = self._layers[id(node.record)] if within is None else parent.layer
                inside = () if within is None else within + own
                seen = intersection(window, frame_on_board(mask)) if mask else window
                self._add(Part(node, parent, layer, inside, symbol, mask, seen, self._count), within)
                mask = node if masks else mask
        parent.has_text = any(child.has_text for child in parent.children)

    def _add(self, part: Part, within: tuple[str, ...] | None) -> None:
        node, record = part.node, part.record
        if not is_visible(record) or is_alpha_mask(record) or opacity_of(record) <= 0:
            return
        if record.get("_class") == "slice":
            self.slices.append(part)
        x0, y0, x1, y1 = seen = intersection(part.window, self._edge)
        if not (node.reach and x0 < x1 and y0 < y1 and overlaps(grown(node.reach, 0.01), seen) and part.parent):
            return
        if part.is_leaf:
            part.has_text = record["_class"] == "text"
            paints = part.has_text or record["_class"] == "bitmap" or paints_of(record) or enabled(record, "shadows")
            boxes = [part.frame] if paints else []
        else:
            if part.is_instance:
                self.symbols.add(str(record.get("symbolID")))
            self._fill(part, part.inside if part.is_instance else within)
            boxes = [child.box for child in part.children] + [part.frame] * part.has_ground
        if boxes:
            x0, y0, x1, y1 = intersection(union(boxes), part.window)
            part.box = (x0, y0, max(x0, x1), max(y0, y1))
            part.parent.children.append(part)
