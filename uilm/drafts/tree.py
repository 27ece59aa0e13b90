"""A Sketch document as boards of typed layers with absolute boxes."""

import gc
import hashlib
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ..boxes import Box, union
from ..errors import InputError
from ..files import StrPath, read_input
from ..limits import DEEPEST_NESTING, MOST_LAYERS
from .affine import IDENTITY, Matrix, compose, mapped_box, placement
from .live_text import LiveText
from .sketch.archive import SAVE_AGAIN, Archive, crowded_board, nested_too_deep
from .sketch.expansion import ExpansionCheck
from .sketch.records import (
    CONTAINERS,
    KNOWN,
    MALFORMED,
    UNDRAWN,
    Record,
    children_of,
    descendants_of,
    frame_of,
    is_visible,
)

BoardKind = Literal["artboard", "frame", "master", "loose"]


@dataclass(eq=False, slots=True)
class Layer:
    """A layer in its place on a board. A combined shape and a symbol instance have no children here."""

    record: Record = field(repr=False)
    type: str  # Sketch's class name, or "unknown" for a layer that cannot be read
    path: tuple[int, ...]  # as it was read: the page's index, then the index in each `layers` list
    matrix: Matrix = field(repr=False)  # from the layer's coordinates to the board's
    box: Box  # upright, in the board's coordinates
    parent: "Layer | None" = field(default=None, repr=False)
    children: list["Layer"] = field(default_factory=list, repr=False)

    @property
    def id(self) -> str:
        return str(self.record.get("do_objectID", ""))

    @property
    def name(self) -> str:
        return str(self.record.get("name") or "")

    @property
    def is_container(self) -> bool:
        return self.type in CONTAINERS

    @property
    def is_drawn(self) -> bool:
        return self.type not in UNDRAWN and is_visible(self.record)

    @property
    def slot(self) -> int:
        """Its index among its parent's stored layers. Boards among those are no children, and so shift it."""
        assert self.parent is not None, "a board has no siblings"
        siblings, start = children_of(self.parent.record), self.parent.children.index(self)
        return next(slot for slot in range(start, len(siblings)) if siblings[slot] is self.record)

    def walk(self, *, hidden: bool = False) -> Iterator["Layer"]:
        """Yield the layers below this one, back to front, each group before its children."""
        pending = self.children[::-1]
        while pending:
            layer = pending.pop()
            if hidden or layer.is_drawn:
                yield layer
                pending.extend(reversed(layer.children))

    def leaves(self) -> Iterator["Layer"]:
        return (layer for layer in self.walk() if not layer.is_container)

    def ancestors(self) -> Iterator["Layer"]:
        layer = self.parent
        while layer:
            yield layer
            layer = layer.parent


@dataclass(eq=False, slots=True)
class Board:
    """One screen: an artboard, an outermost frame, a symbol master, or all the loose layers of a page.

    Its top left corner is the origin of its layers' boxes. The root of a `loose` board is the page.
    """

    root: Layer
    kind: BoardKind
    page: str
    size: tuple[float, float]

    @property
    def id(self) -> str:
        return self.root.id

    @property
    def name(self) -> str:
        return self.root.name


class Draft:
    """A Sketch document. `pages` maps archive members to their records, in the document's order.

    `original` is the file that the user holds, where `data` was converted from another format.
    """

    def __init__(self, data: bytes, path: StrPath = "draft.sketch", original: bytes | None = None) -> None:
        self.sha256 = hashlib.sha256(original or data).hexdigest()
        self.archive = Archive(data, path)
        self.document = self.archive.record("document.json")
        try:
            members = [entry["_ref"].removesuffix(".json") + ".json" for entry in self.document["pages"]]
        except MALFORMED as error:
            raise InputError("document.json lists no pages", SAVE_AGAIN, path) from error
        self.warnings: list[str] = []
        self._changed_pages: set[int] = set()
        with _no_collection():
            self.pages = {member: self.archive.record(member) for member in members}
            self.boards = [board for at, page in enumerate(self.pages.values()) for board in self._read(page, at)]
        expansion = ExpansionCheck(self.masters, path)
        try:
            for board in self.boards:
                expansion.check(board.name, (layer.record for layer in board.root.walk(hidden=True)))
        except RecursionError as error:
            raise InputError("its overrides are nested too deep", SAVE_AGAIN, path) from error

    @cached_property
    def masters(self) -> dict[str, Record]:
        """Symbol masters by `symbolID`: the pages' own and the copies of library symbols."""
        return {str(record.get("symbolID")): record for record in self._symbols if record["_class"] == "symbolMaster"}

    @cached_property
    def instances(self) -> list[Record]:
        """Every symbol instance, on a page or inside a library symbol."""
        return [record for record in self._symbols if record["_class"] == "symbolInstance"]

    @cached_property
    def live_text(self) -> LiveText:
        return LiveText(self.masters, self.instances)

    @cached_property
    def _symbols(self) -> list[Record]:
        foreign = self.document.get("foreignSymbols")
        holders = foreign if isinstance(foreign, list) else []
        library = {"layers": [holder.get("symbolMaster") for holder in holders if isinstance(holder, dict)]}
        records = (record for shelf in (library, *self.pages.values()) for record in descendants_of(shelf))
        return [record for record in records if record.get("_class") in ("symbolMaster", "symbolInstance")]

    def board(self, board_id: str) -> Board:
        for board in self.boards:
            if board.id == board_id:
                return board
        raise InputError(f"it has no board {board_id}", "Leave --board out to see every id", self.archive.path)

    def mark_changed(self, layer: Layer) -> None:
        self._changed_pages.add(layer.path[0])

    def to_bytes(self) -> bytes:
        """Return the file as it stands now. Only the pages that changed are encoded anew."""
        pages = list(self.pages.items())
        return self.archive.with_records(dict(pages[index] for index in self._changed_pages))

    def _read(self, page: Record, index: int) -> list[Board]:
        boards: list[Board] = []
        page_name = str(page.get("name") or "")
        root = Layer(page, "page", (index,), IDENTITY, (0, 0, 0, 0))
        self._fill(root, itertools.count(1), boards, page_name)
        if loose := [layer.box for layer in root.leaves() if layer.type != "unknown"]:
            x0, y0, x1, y1 = union(loose)
            shift: Matrix = (1, 0, 0, 1, -x0, -y0)
            for layer in root.walk(hidden=True):
                layer.matrix, layer.box = compose(shift, layer.matrix), mapped_box(shift, layer.box)
            root.matrix, root.box = shift, (0, 0, x1 - x0, y1 - y0)
            boards.append(Board(root, "loose", page_name, (x1 - x0, y1 - y0)))
        return boards

    def _fill(
        self, parent: Layer, count: Iterator[int], boards: list[Board] | None = None, page_name: str = ""
    ) -> None:
        """Read the children of `parent`. Outside a board, boards among them go to `boards` instead."""
        if len(parent.path) > DEEPEST_NESTING:
            raise nested_too_deep(self.archive.path)
        for index, record in enumerate(children_of(parent.record)):
            layer = self._layer(record, parent, index)
            if boards is not None and (kind := _board_kind(layer)):
                _, _, width, height = frame_of(record)
                root = Layer(record, layer.type, layer.path, IDENTITY, (0, 0, width, height))
                self._fill(root, itertools.count(1))
                boards.append(Board(root, kind, page_name, (width, height)))
                continue
            if next(count) > MOST_LAYERS:
                raise crowded_board(self.archive.path)
            parent.children.append(layer)
            if layer.is_container:
                self._fill(layer, count, boards, page_name)

    def _layer(self, record: Any, parent: Layer, index: int) -> Layer:
        path = (*parent.path, index)
        layer = Layer(record if isinstance(record, dict) else {}, "unknown", path, parent.matrix, parent.box, parent)
        try:
            _, _, width, height = frame_of(record)
            layer.matrix = compose(parent.matrix, placement(record))
            layer.box = mapped_box(layer.matrix, (0, 0, width, height))
            if record["_class"] in KNOWN:
                layer.type = record["_class"]
                return layer
            problem = f"has the unknown type {record['_class']}"
        except MALFORMED:
            problem = "has no usable type or frame"
        self.warnings.append(f'Layer "{layer.name}" in "{parent.name}" {problem}, and is left as it is.')
        return layer


@contextmanager
def _no_collection() -> Iterator[None]:
    """Reading makes millions of objects and no garbage, and the collector would walk them all again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _board_kind(layer: Layer) -> BoardKind | None:
    if layer.type == "group":
        return "frame" if layer.record.get("groupBehavior") == 1 else None
    return "artboard" if layer.type == "artboard" else "master" if layer.type == "symbolMaster" else None


def read_draft(path: StrPath) -> Draft:
    """Read a Sketch file of any generation since Sketch 43. Raises `InputError` for anything else."""
    return Draft(read_input(path), path)
