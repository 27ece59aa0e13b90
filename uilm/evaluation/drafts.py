"""A labelled draft as benchmark cases: merged as saved, merged after flattening, and drawn as bare screenshots."""

import math
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np

from ..boxes import Box, Boxes, areas, as_boxes
from ..classical.overlap import ious
from ..datasets import Ignored
from ..datasets.draft_labels import leaves_of, possible_graphics
from ..datasets.screen import clipped
from ..detections import CARD, GRAPHIC, Detections
from ..drafts import Board, Renderer, read_draft
from ..drafts.sketch import SketchDraft
from ..drafts.sketch.stripping import drop_artboards, flatten, hide_tags
from ..errors import UilmError
from ..files import read_input, write_outputs
from ..images import Pixels
from ..result import ComponentKind
from ..table import Kind
from ..tags import MERGE
from .cases import Attempt, Case, Task
from .contenders import Contenders, Merged
from .matching import LOOSE, TIGHT, judge_boxes, match_groups
from .truth import Truth, truths_of

_WIDEST_1X_PHONE = 600  # points
_MOST_PIXELS = 16e6
_MOVED = 0.5  # points


@dataclass(frozen=True, slots=True)
class LabelledDraft:
    path: Path
    name: str
    label_file: Path | None  # None: its tags are its labels
    whole: bool = False  # merge its unlabelled boards too

    def cases(self, contenders: Contenders) -> list[Case]:
        draft = SketchDraft(read_input(self.path), self.path)
        truths = truths_of(draft, self.label_file)
        if not truths:
            return []
        places = {id(board): place for place, board in enumerate(draft.boards)}
        blanks = [self._blank(truth, places[id(truth.board)]) for truth in truths]
        renderer = Renderer(draft)
        pairs = list(zip(truths, blanks, strict=True))
        cases = [case for truth, blank in pairs for case in _drawn_cases(renderer, truth, blank, contenders)]
        hide_tags(draft)
        if not self.whole:
            drop_artboards(draft, {truth.board.id for truth in truths})
        saved = draft.to_bytes()
        careless = SketchDraft(saved, self.path)
        flatten(careless)
        for task, data in ((Task.SAVED, saved), (Task.FLATTENED, careless.to_bytes())):
            merging = {truth.board.id: replace(blank, task=task, attempts={}) for truth, blank in pairs}
            for name, merged in self._merges(data, list(merging), contenders):
                # Read again, since only what a user would find in the file counts.
                boards = {board.id: board for board in SketchDraft(merged.draft.to_bytes(), self.path).boards}
                for truth in truths:
                    case = merging[truth.board.id]
                    case.attempts[name] = merge_attempt(truth, boards.get(truth.board.id), merged, case.ignored)
            cases += merging.values()
        return cases

    def _blank(self, truth: Truth, place: int) -> Case:
        name, draw = f"{self.name}: {truth.board.name}", partial(_region, self.path, place)
        return Case(Task.SAVED, name, self.name, truth.board.size, Ignored(truth.boxes(truth.labels.either)), draw)

    def _merges(self, data: bytes, boards: list[str], contenders: Contenders) -> Iterator[tuple[str, Merged]]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / self.path.name
            write_outputs({path: data})
            try:
                yield from contenders.merge(path, self.name, boards, whole=self.whole)
            except UilmError as error:
                error.path = self.path if error.path == path else error.path  # the user knows nothing of the copy
                raise


def merge_attempt(truth: Truth, board: Board | None, merged: Merged, ignored: Ignored) -> Attempt:
    """Score the `#merge#` groups of a merged board. If it lost or moved a layer, nothing counts as found."""
    table, labels = truth.table, truth.labels
    intact = board is not None and _same_layers(truth.board, board)
    groups = _tagged_groups(board) if board and intact else {}
    painted = {table.rows[row].id for row in table.leaves}
    found = {group: layers & painted for group, layers in groups.items() if len(layers & painted) > 1}
    verdict = match_groups(labels.groups, list(found.values()), labels.either, truth.kinds)

    optional = frozenset().union(*(group.optional for group in labels.groups))
    wanted = truth.boxes([group.layers for group in labels.groups])
    boxes = truth.boxes([layers - optional or layers for layers in found.values()])
    outlines = Detections(boxes, GRAPHIC, [merged.scores.get(group, 1.0) for group in found])
    counts = judge_boxes(wanted, outlines, ignored, LOOSE).counts
    texts = {leaf.id for leaf in truth.board.root.leaves() if leaf.type == "text"}
    allowed = optional.union(*labels.either, *(group.layers for group in labels.groups))
    images = {table.rows[row].id for row in table.leaves if table.rows[row].kind is not Kind.TEXT}
    extras = {
        "texts": len(texts),
        "swallowed": len(texts.intersection(set().union(*groups.values())) - allowed),
        "images_before": len(images),
        "images_after": len(images.difference(*found.values())) + len(found),
        "damaged": int(not intact),
    }
    verdict.counts.update({name: count for name, count in counts.items() if name not in verdict.counts} | extras)
    return Attempt(wanted, outlines, verdict, merged.seconds)


def _tagged_groups(board: Board) -> dict[str, frozenset[str]]:
    tagged = {layer for layer in board.root.walk() if layer.is_container and MERGE in layer.name}
    outermost = (layer for layer in board.root.walk() if layer in tagged and tagged.isdisjoint(layer.ancestors()))
    return {group.id: frozenset(leaf.id for leaf in group.leaves()) for group in outermost}


def _same_layers(before: Board, after: Board) -> bool:
    old, new = (
        sorted((leaf.id, leaf.box) for leaf in board.root.leaves() if leaf.type != "unknown")
        for board in (before, after)
    )
    return len(old) == len(new) and all(
        a[0] == b[0] and math.dist(a[1], b[1]) < _MOVED for a, b in zip(old, new, strict=True)
    )


def _drawn_cases(renderer: Renderer, truth: Truth, blank: Case, contenders: Contenders) -> Iterator[Case]:
    """Give a board to the detectors as a screenshot would come: a 1x phone at twice its size, any other as it is."""
    board, labels = truth.board, truth.labels
    if min(board.size) < 1:
        return
    scale = min(2 if board.size[0] <= _WIDEST_1X_PHONE else 1, math.sqrt(_MOST_PIXELS / math.prod(board.size)))
    image = renderer.pixels(board, scale=scale)
    answers = list(contenders.detect(image, lambda one: one.on_board(blank.source, board.id), scale))
    members = leaves_of(
        truth.table, {layer for group in labels.groups for layer in group.layers | group.optional}
    ).tolist()
    silent = [*blank.ignored.regions, *possible_graphics(board, truth.table, members), *labels.ignored.get(GRAPHIC, ())]
    case = replace(blank, task=Task.DRAWN, ignored=Ignored(as_boxes(silent)), attempts={})
    for name, found, seconds in answers:
        case.attempts[name] = _drawn_attempt(truth, found.labelled(GRAPHIC), case.ignored, seconds)
    yield case
    if labels.boxes:
        yield _card_case(labels.boxes, labels.ignored, blank, answers)


def _drawn_attempt(truth: Truth, found: Detections, ignored: Ignored, seconds: float | None) -> Attempt:
    """A box may hold the optional layers or not. Backgrounds, and labels beside the board, need not be found."""
    groups = truth.labels.groups
    bare = clipped(truth.boxes([group.layers for group in groups]), *truth.board.size)
    full = clipped(truth.boxes([group.layers | group.optional for group in groups]), *truth.board.size)

    def fit(boxes: Boxes) -> np.ndarray:
        return ious(boxes, found.boxes).max(axis=1, initial=0)

    boxes = np.where((fit(full) > fit(bare))[:, None], full, bare)
    needed = np.array([kind != ComponentKind.BACKGROUND for kind in truth.kinds], bool) & (areas(bare) > 0)
    on_needed, on_other = (ious(found.boxes, boxes[part]).max(axis=1, initial=0) >= LOOSE for part in (needed, ~needed))
    found, kinds = found[on_needed | ~on_other], list(compress(truth.kinds, needed))
    return Attempt(boxes[needed], found, judge_boxes(boxes[needed], found, ignored, LOOSE, kinds), seconds)


def _card_case(
    boxes: Mapping[str, list[Box]],
    ignored: Mapping[str, list[Box]],
    blank: Case,
    answers: list[tuple[str, Detections, float | None]],
) -> Case:
    wanted = as_boxes(boxes[CARD])
    case = replace(blank, task=Task.CARDS, ignored=Ignored(as_boxes(ignored.get(CARD, ()))), attempts={})
    for name, everything, seconds in answers:
        found = everything.labelled(CARD)
        case.attempts[name] = Attempt(wanted, found, judge_boxes(wanted, found, case.ignored, TIGHT), seconds)
    return case


def _region(path: Path, place: int, region: Box, scale: float) -> Pixels:
    draft = read_draft(path)
    return Renderer(draft).pixels(draft.boards[place], scale=scale, region=region)
