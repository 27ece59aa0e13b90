"""A design file as boards of layers, and what a format does for it."""

import hashlib
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, cast

from ...boxes import union
from ...errors import InputError
from ...files import StrPath
from ...result import SourceKind
from .affine import compose, mapped_box, translation
from .grouping import Grouping, Selection
from .layer import Layer, LayerType

BoardKind = Literal["artboard", "frame", "master", "loose"]
Helper = TypeVar("Helper")


@dataclass(eq=False, slots=True)
class Board:
    """One screen: an artboard, an outermost frame, a symbol master, or all the loose layers of a page.

    Attributes
    ----------
    root : Layer
        The board's own layer, or the page for a "loose" board. Its top left corner is the origin of all boxes.
    kind : {"artboard", "frame", "master", "loose"}
    page : str
        The name of its page.
    size : (float, float)
        Width and height in points.
    hidden : bool
        The designer has hidden it, so it is merged only where it is chosen by its name or id.

    Examples
    --------
    >>> from uilm.drafts import read_draft
    >>> read_draft("examples/shop.sketch").boards[0].kind
    'artboard'
    """

    root: Layer
    kind: BoardKind
    page: str
    size: tuple[float, float]
    hidden: bool = False

    @property
    def id(self) -> str:
        return self.root.id

    @property
    def name(self) -> str:
        return self.root.name


def loose_board(page: Layer) -> Board | None:
    """Return the board of a page whose children are its loose layers, and move them to its origin."""
    if not (boxes := [layer.box for layer in page.leaves() if layer.type is not LayerType.UNKNOWN]):
        return None
    x0, y0, x1, y1 = union(boxes)
    shift = translation(-x0, -y0)
    for layer in page.walk(hidden=True):
        layer.matrix, layer.box = compose(shift, layer.matrix), mapped_box(shift, layer.box)
    page.matrix, page.size, page.box = shift, (x1 - x0, y1 - y0), (0, 0, x1 - x0, y1 - y0)
    return Board(page, "loose", page.name, page.size)


class Draft:
    """A design file, as `read_draft` returns it.

    Attributes
    ----------
    boards : list of Board
        In the file's order.
    warnings : list of str
        What could not be read.
    path : str or Path
    kind : str
        Its format, as a result's `source.kind` names it.
    sha256 : str
        Of the file as it was read.

    Examples
    --------
    >>> from uilm.drafts import read_draft
    >>> read_draft("examples/shop.sketch").kind
    'sketch'
    """

    kind: SourceKind
    suffix: str | None = None  # of the file that `to_bytes` gives; None for a format that cannot be written
    can_end_mask = False  # whether the format has `Layer.ends_mask`

    def __init__(self, data: bytes, path: StrPath) -> None:
        self.path, self.sha256 = path, hashlib.sha256(data).hexdigest()
        self.boards: list[Board] = []
        self.warnings: list[str] = []
        self._left_out: dict[str, InputError] = {}  # by the ids and the names of those boards
        self._shared: dict[Any, Any] = {}

    @property
    def shown_boards(self) -> list[Board]:
        return [board for board in self.boards if not board.hidden]

    def is_scraps(self, board: Board) -> bool:
        """Tell the loose layers that lie around other boards from those that are all of their page."""
        page = board.root.path[0]
        return board.kind == "loose" and any(one is not board and one.root.path[0] == page for one in self.boards)

    def board(self, board_id: str) -> Board:
        """Return the first board with this id. Raises `InputError` if there is none."""
        for board in self.boards:
            if board.id == board_id:
                return board
        self.check_not_left_out([board_id])
        raise InputError(f"it has no board {board_id}", "Leave --board out to see every id", self.path)

    def leave_out(self, root: Layer, error: InputError) -> None:
        """Note a board that is past a limit. It stays in the file as it is."""
        self._left_out |= dict.fromkeys((root.id, root.name), error)
        self.warnings.append(f'The board "{root.label}" is left out: {error.cause}.')

    def check_not_left_out(self, wanted: Collection[str] = ()) -> None:
        """Raise why a board with one of these ids or names was left out, or why all the screens were."""
        has_screens = any(board.kind != "master" for board in self.boards)
        for key, error in self._left_out.items():
            if key in wanted or not has_screens:
                raise error

    def shared(self, make: "Callable[[Draft], Helper]") -> Helper:
        """Return the one helper of this kind for the draft, so that what it works out serves all the outputs."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast("Helper", self._shared[make])

    def fonts(self) -> Iterable[bytes]:
        """Yield the font files that the draft holds."""
        return ()

    def measured_texts(self) -> Iterable[Layer]:
        """Yield texts that have `bounds`, to learn missing fonts from, in an order that regrouping does not change."""
        return ()

    def loss_on_leaving(self, group: Layer) -> str | None:
        """Name what a layer would lose by leaving a group, beyond what the document knows of."""
        return None

    def check_grouping(self, selection: Selection) -> None:
        """Raise `Declined` if the format has reasons of its own against a group that the document allows."""

    def constraints_of(self, layer: Layer) -> tuple[str, str, str] | None:
        """Return keys for how a layer resizes across and down, and scrolls. Layers that agree can share a group."""
        return None

    def write_group(self, grouping: Grouping) -> Layer:
        """Store a new group, and return its layer. The caller then places and sizes that, and moves the pieces in."""
        first = grouping.selection.pieces[0]
        return Layer(f"group-{first.id}", grouping.name, LayerType.GROUP, (0, 0), path=first.path)

    def shift(self, layer: Layer, x: float, y: float) -> None:
        """Move a layer in its parent's coordinates, whose origin has moved, and store its place and size."""
        layer.transform = compose(translation(x, y), layer.transform)

    def rename(self, layer: Layer, name: str) -> None:
        layer.name = name

    def to_bytes(self) -> bytes:
        """Return the file as it stands now, for a format that has a `suffix`."""
        raise InputError("uilm cannot write this format", "Use the result's JSON instead", self.path)
