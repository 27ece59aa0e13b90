"""The assets of a draft, board by board."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...asset_list import Glyph, Placement
from ...boxes import Box
from ...drafts.document import Board, Draft
from ...drafts.drawing.scene import Resources, Scene, forgiving
from ...result import MergeResult
from .catalogue import Exported, catalogued
from .components import Components
from .easel import Easel
from .glyphs import Character, icon_characters
from .names import Stem, stem_of
from .options import AssetOptions
from .parts import Part, Parts
from .selection import ICON, Selector, Subject, longer_side


def draft_assets(draft: Draft, result: MergeResult, options: AssetOptions) -> Exported:
    by_path = {board.root.path: board for board in draft.boards}
    boards = [by_path[board.path] for board in result.boards]
    exporter = _Exporter(draft, Components(result, boards), options)
    masters = {index: board for index, board in enumerate(boards) if board.kind == "master"}
    pages_with_boards = {board.root.path[0] for board in draft.boards if board.kind != "loose"}
    for index, board in enumerate(boards):
        if index not in masters:
            exporter.add(board, index, scraps=board.kind == "loose" and board.root.path[0] in pages_with_boards)
    asked_for = options.unused_masters or len(masters) == len(boards) < len(draft.boards)  # by --board or --page
    used = set(exporter.symbols)
    for index, board in masters.items():
        if board.root.symbol not in used and asked_for:
            exporter.add(board, index)
        elif board.root.symbol in used and any(layer.export.marked for layer in (board.root, *board.root.walk())):
            exporter.add_marked(board, index)
    if masters and not asked_for and not exporter.easel.appearances:
        exporter.warnings.append("No screen needs an image. To export the symbols as well, pass --unused-masters.")
    glyphs = (Glyph(font, code, tuple(places), word) for (font, code, word), places in exporter.glyphs.items())
    ordered = sorted(glyphs, key=lambda glyph: (glyph.font, glyph.code_point or 0, glyph.ligature or ""))
    return catalogued(exporter.easel.appearances.values(), tuple(ordered), exporter.warnings)


class _Exporter:
    def __init__(self, draft: Draft, components: Components, options: AssetOptions) -> None:
        self._resources = Resources(draft)
        self.warnings, self._warn = self._resources.warnings, self._resources.warn
        self.symbols: set[str] = set()
        self.glyphs: dict[Character, list[Placement]] = defaultdict(list)
        self._components, self._selector = components, Selector(components, self._warn)
        self.easel = Easel(self._resources, options)

    def add(self, board: Board, index: int, *, scraps: bool = False) -> None:
        """Of the `scraps` that lie around a page's boards, only what is merged or marked is taken."""
        parts = self._parts(board)
        subjects = self._selector.subjects(parts)
        if scraps:
            subjects = [s for s in subjects if s.slice or any(p.is_merged or p.is_marked for p in s.wrappers)]
        else:
            self.symbols |= parts.symbols
            self._list_glyphs(parts, subjects, index)
        for subject in subjects:
            self._place(subject, board, index)

    def add_marked(self, master: Board, index: int) -> None:
        """Add what is marked in a master, and is not drawn as one image wherever the master is used."""
        for subject in self._selector.subjects(self._parts(master)):
            if subject.extra and (subject.slice is not subject.parts[0] or subject.parts[0].has_text):
                self._place(subject, master, index)

    def _parts(self, board: Board) -> Parts:
        return Parts(board, Scene(board.root, self._resources, typeset=False))

    def _place(self, subject: Subject, board: Board, index: int) -> None:
        first = subject.parts[0]
        with forgiving(first.shown, self._warn):
            if drawn := self.easel.draw(subject, board):
                stands_for = [] if subject.extra else [part for part in subject.parts if part.children or part.is_leaf]
                place = replace(
                    _placement(first, index, drawn.box),
                    component=self._components.pictured_by(stands_for),
                    replaces=tuple(part.address for part in stands_for),
                    blend=drawn.blend,
                    extra=subject.extra or None,
                )
                drawn.appearance.placements.append(place)
                drawn.appearance.stems.add(self._stem(subject, drawn.appearance.kind))

    def _list_glyphs(self, parts: Parts, subjects: list[Subject], index: int) -> None:
        drawn = {leaf for subject in subjects if not subject.extra for leaf in subject.leaves if leaf.has_text}
        for part in parts.root.walk():
            if part.is_leaf and part.has_text and part not in drawn:
                with forgiving(part.shown, self._warn):
                    for character in dict.fromkeys(icon_characters(part.shown.text) if part.shown.text else ()):
                        self.glyphs[character].append(_placement(part, index, part.frame))

    def _stem(self, subject: Subject, kind: str) -> Stem:
        wrappers = subject.identities
        chosen = [part for part in wrappers if part.is_marked] + [part for part in wrappers if part.is_merged]
        own = [*filter(None, [subject.slice]), *chosen, *wrappers]
        # A screen's name is no context, or copying or renaming the screen would rename its icons.
        around = [part for part in subject.parts[0].ancestors() if part.parent or part.symbol]
        label = "image" if kind == "picture" else "icon" if longer_side(subject.box) <= ICON else "graphic"
        return stem_of(self._names(own), self._names(around), label)

    def _names(self, parts: list[Part]) -> Iterator[str]:
        """An instance goes by its master's name first: its own is stale after a swap, and differs between copies."""
        for part in parts:
            if part.is_instance:
                yield part.children[0].name
            yield part.name


def _placement(part: Part, index: int, box: Box) -> Placement:
    x0, y0, x1, y1 = (round(edge, 2) + 0.0 for edge in box)
    return Placement(index, (x0, y0, x1, y1), part.layer.path, replaces=(part.address,), order=part.order)
