"""Who is compared: uilm's methods, the baseline rule, and other detectors' predictions."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from .. import pipeline
from ..detections import GRAPHIC, Detections
from ..drafts import Board, Draft, Layer, read_draft
from ..fusion.layers.gather import gather_layers
from ..fusion.proposal import Proposal
from ..images import Pixels
from ..methods import Method
from ..pipeline.designs import merge_draft
from ..pipeline.merging import merge_boards
from ..pipeline.settings import Settings
from ..result import MergeResult
from ..table import LayerTable
from ..tags import tagged
from .cases import Stopwatch
from .predictions import Predictions

BASELINE = "all-shape groups"


@dataclass(frozen=True, slots=True)
class Merged:
    draft: Draft
    scores: Mapping[str | None, float]  # by group id
    seconds: float | None  # for each board


@dataclass(frozen=True, slots=True)
class Contenders:
    methods: Sequence[Method] = tuple(Method)
    predictions: Mapping[str, Predictions] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)  # the weights and the device
    _clock: Stopwatch = field(default_factory=Stopwatch)

    def detect(
        self, image: Pixels, look_up: Callable[[Predictions], Detections], scale: float = 1
    ) -> Iterator[tuple[str, Detections, float | None]]:
        """Yield each name, its boxes and its time. The image has `scale` pixels to a unit of the labels."""
        options = self.settings
        for method in self.methods:
            call = partial(pipeline.detect, image, method=method, weights=options.weights, device=options.device)
            found, seconds = self._clock.run(f"detect {method}", call)
            # Rounded as `uilm detect` prints them, which decides some hits on small icons.
            yield method.value, Detections(found.boxes.round() / scale, found.labels, found.scores.round(3)), seconds
        for name, predictions in self.predictions.items():
            yield name, look_up(predictions), None

    def merge(self, path: Path, name: str, boards: Collection[str], *, whole: bool) -> Iterator[tuple[str, Merged]]:
        """Yield each name and its merge of these boards. With `whole`, the methods merge the other boards too."""
        yield BASELINE, Merged(tag_all_shape_groups(read_draft(path)), {}, None)
        for method in self.methods:
            settings = replace(self.settings, method=method, boards=() if whole else tuple(boards))
            outcome, seconds = self._clock.run(f"merge {method}", partial(merge_draft, path, settings))
            assert outcome.draft is not None
            yield method.value, Merged(outcome.draft, _scores(outcome.result), seconds / len(outcome.result.boards))
        for contender, predictions in self.predictions.items():
            draft = read_draft(path)
            chosen = [board for board in draft.boards if board.id in boards]
            result = merge_boards(draft, chosen, partial(_gather, predictions, name), float("-inf"), contender)
            yield contender, Merged(draft, _scores(result), None)


def tag_all_shape_groups(draft: Draft) -> Draft:
    """The baseline: tag each outermost group that shows two or more layers, all of them vector shapes."""

    def visit(parent: Layer) -> None:
        for group in (child for child in parent.children if child.is_container and child.is_drawn):
            leaves = list(group.leaves())
            if len(leaves) > 1 and all(leaf.type == "shape" for leaf in leaves):
                draft.rename(group, tagged(group.name))
            else:
                visit(group)

    for board in draft.boards:
        visit(board.root)
    return draft


def _gather(predictions: Predictions, draft_name: str, board: Board, table: LayerTable) -> list[Proposal]:
    return gather_layers(table, predictions.on_board(draft_name, board.id).labelled(GRAPHIC))


def _scores(result: MergeResult) -> dict[str | None, float]:
    return {component.group: component.score for component in result.components}
