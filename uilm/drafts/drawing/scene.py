"""A board made ready to draw: instances expanded, outlines built, text set, and the reach of every layer known."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pathops import PathOpsError

from ...boxes import Box, grown, union
from ...errors import InputError
from ...limits import DEEPEST_NESTING, MOST_EXPANDED_LAYERS
from ..affine import IDENTITY, Matrix, compose, mapped_box, placement
from ..masks import is_mask
from ..sketch.expansion import endless_symbol, too_many_layers
from ..sketch.records import (
    CONTAINERS,
    KNOWN,
    MALFORMED,
    PRIMITIVES,
    UNDRAWN,
    Record,
    blurs_of,
    children_of,
    enabled,
    frame_of,
    is_visible,
    points_of,
)
from ..sketch.symbols import SymbolError, Symbols
from ..tree import Board, Draft
from .borders import border_reach
from .effects import BACKGROUND_BLUR, blur_reach, effect_reach
from .markup import FARTHEST, Colour, colour_of, magnification
from .outlines import Outline, joined
from .shapes import combined_outline, frame_outline, is_even_odd, primitive_outline
from .typesetting import Lettering, Typesetter

_FIRST_VERSION_WITH_TINTS = 123
_NOT_CLIPPED = 2
_WIDEST_BACKDROP = 3000
_MOST_CACHED_OUTLINES = 20_000


@dataclass(eq=False, slots=True)
class Node:
    """A layer to draw. A container has an `outline` only where it is a frame or has a background."""

    record: Record
    matrix: Matrix  # from its own coordinates to the board's
    size: tuple[float, float]
    outline: Outline | None = None
    lettering: Lettering | None = None
    children: list["Node"] | None = None
    tint: Colour | None = None  # for its children
    background: Colour | None = None
    is_frame: bool = False  # it paints its own fills and borders
    clips: bool = False
    reach: Box | None = None  # all that it can paint, on the board


Warn = Callable[[Record, str], None]


@contextmanager
def forgiving(record: Any, warn: Warn) -> Iterator[None]:
    """Turn the failure of one layer into a warning."""
    try:
        yield
    except SymbolError as error:
        warn(record, f"is left out: {error}")
    except (*MALFORMED, RecursionError, PathOpsError):
        warn(record if isinstance(record, dict) else {}, "is malformed and is left out")


class Scene:
    """Builds the nodes of one draft's boards, and keeps what boards share.

    Without `typeset`, a text node has its frame for a box and no glyphs, which is quicker where few texts are drawn.
    """

    def __init__(self, draft: Draft, warn: Warn, *, typeset: bool = True) -> None:
        self._draft, self._warn, self._typeset = draft, warn, typeset
        self._typesetter = Typesetter(draft)
        self._symbols = Symbols(draft, lambda text: self._typesetter.set(text).size)
        self._outlines: dict[tuple[int, float, float, int], tuple[Record, Outline]] = {}
        self._has_tints = _version(draft) >= _FIRST_VERSION_WITH_TINTS
        self._elsewhere = {id(board.root.record) for board in draft.boards}
        self._font_problems: set[str] = set()
        self._name, self._count = "", 0
        self.backdrop_reach = 0.0  # how far the background blurs of the last board built look around them

    def build(self, board: Board) -> Node:
        self._name, self._count, self.backdrop_reach = board.name, 0, 0
        record = board.root.record
        root = Node(record, board.root.matrix, board.size)
        if board.kind != "loose":
            with forgiving(record, self._warn):
                self._dress(root, record, record.get("hasBackgroundColor", False))
        root.children = self._nodes(children_of(record), root.matrix, board.kind == "master", 0)
        return root

    def _nodes(self, records: Sequence[Any], matrix: Matrix, in_symbol: bool, depth: int) -> list[Node]:
        self._count += len(records)
        if self._count > MOST_EXPANDED_LAYERS:  # a cycle through a swap was not counted when the draft was read
            raise too_many_layers(self._name, self._draft.archive.path)
        nodes = []
        for record in records:
            if id(record) in self._elsewhere and not in_symbol:  # a board of its own among a page's loose layers
                continue
            with forgiving(record, self._warn):
                node = Node(record, compose(matrix, placement(record)), frame_of(record)[2:])
                nodes.append(node)  # even if it draws nothing, it may end a mask's chain
                if record["_class"] not in UNDRAWN and (is_visible(record) or is_mask(record)):
                    self._fill(node, in_symbol, depth)
                    node.reach = self._reach(node)
        return nodes

    def _fill(self, node: Node, in_symbol: bool, depth: int) -> None:
        record, kind = node.record, node.record["_class"]
        if kind not in KNOWN:
            self._warn(record, f"has the unknown type {kind} and is left out")
        elif kind == "text":
            node.lettering = self.lettering(record) if self._typeset else Lettering([], node.size, [])
        elif kind == "symbolInstance":
            self._expand(node, depth)
        elif kind in CONTAINERS:
            self._dress(node, record, kind != "group" and record.get("hasBackgroundColor", False))
            node.tint = None if node.is_frame or kind != "group" else self._tint(record)
            node.children = self._nodes(children_of(record), node.matrix, in_symbol, depth + 1)
        else:
            node.outline = self._outline(record)

    def _expand(self, node: Node, depth: int) -> None:
        if depth > DEEPEST_NESTING:
            raise endless_symbol(node.record.get("name"), self._draft.archive.path)
        expansion = self._symbols.expand(node.record)
        master = expansion.master
        inner = Node(master, compose(node.matrix, (expansion.scale, 0, 0, expansion.scale, 0, 0)), expansion.size)
        self._dress(
            inner, master, master.get("hasBackgroundColor") and master.get("includeBackgroundColorInInstance", True)
        )
        if not inner.is_frame:
            inner.record = {"name": master.get("name")}  # before frames, a master's own style was never drawn
        inner.children = self._nodes(expansion.layers, inner.matrix, True, depth + 1)
        inner.reach = self._reach(inner)
        node.children, node.tint = [inner], self._tint(node.record)

    def _dress(self, node: Node, record: Record, has_background: object) -> None:
        """Give a container its edge: the frames of 2025 have a style, and the artboards before them a colour."""
        node.is_frame = bool(record.get("groupBehavior"))
        node.clips = node.is_frame and record.get("clippingBehavior") != _NOT_CLIPPED
        if has_background and not (node.is_frame and enabled(record, "fills")):
            node.background = colour_of(record.get("backgroundColor"))
        if node.is_frame or node.background:
            node.outline = frame_outline(record, node.size)

    def _tint(self, record: Record) -> Colour | None:
        fills = enabled(record, "fills") if self._has_tints else []
        return colour_of(fills[-1].get("color")) if fills else None

    def lettering(self, record: Record) -> Lettering:
        lettering = self._typesetter.set(record)
        for problem in lettering.problems:
            if problem not in self._font_problems:  # a missing font is reported once, not for each of its texts
                self._font_problems.add(problem)
                self._warn(record, problem)
        return lettering

    def _outline(self, record: Record) -> Outline:
        kind, (_, _, width, height) = record["_class"], frame_of(record)
        if kind == "text":
            return self.lettering(record).outline
        if kind == "bitmap":
            return frame_outline(record, (width, height))
        source = points_of(record) if kind in PRIMITIVES else record.get("layers", record)
        key = (id(source), width, height, id(record.get("style")))
        if key not in self._outlines:
            if len(self._outlines) > _MOST_CACHED_OUTLINES:
                self._outlines.clear()
            outline = primitive_outline(record) if kind in PRIMITIVES else self._combined(record)
            self._outlines[key] = record, outline  # holding the record keeps those ids taken
        return self._outlines[key][1]

    def _combined(self, record: Record) -> Outline:
        layers, scale = children_of(record), 1.0
        if record["_class"] == "symbolInstance":
            expansion = self._symbols.expand(record)
            layers, scale = expansion.layers, expansion.scale
        parts = []
        for part in layers:
            if is_visible(part) and part["_class"] not in UNDRAWN:
                outline, matrix = self._outline(part), compose((scale, 0, 0, scale, 0, 0), placement(part))
                parts.append(
                    (outline if matrix == IDENTITY else outline.mapped(matrix), part.get("booleanOperation", -1))
                )
        even_odd = is_even_odd(record)
        try:
            return combined_outline(parts, even_odd=even_odd, filled=bool(enabled(record, "fills")))
        except PathOpsError:
            self._warn(record, "has a boolean operation that cannot be worked out; its paths are overlaid")
            return joined((outline for outline, _ in parts), even_odd=even_odd)

    def _reach(self, node: Node) -> Box | None:
        boxes = [child.reach for child in node.children or () if child.reach]
        if own := node.lettering or node.outline:
            boxes.append(mapped_box(node.matrix, grown(own.box, border_reach(node.record))))
        scale = magnification(node.matrix)
        for blur in blurs_of(node.record):
            if blur.get("type") == BACKGROUND_BLUR:
                self.backdrop_reach = max(self.backdrop_reach, min(blur_reach(blur) * scale, _WIDEST_BACKDROP))
        if not boxes:
            return None
        reach = grown(union(boxes), effect_reach(node.record) * scale)
        if not all(abs(edge) < FARTHEST for edge in reach):
            raise ValueError("it is out of range")
        return reach


def _version(draft: Draft) -> float:
    try:
        return float(draft.archive.record("meta.json")["version"])
    except (InputError, *MALFORMED):
        return _FIRST_VERSION_WITH_TINTS
