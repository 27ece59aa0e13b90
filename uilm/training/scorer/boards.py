"""The labelled boards below some folders."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...datasets.draft_labels import BoardLabels, read_labels, tagged_labels
from ...drafts import read_draft
from ...drafts.tabulate import layer_table
from ...pipeline.inputs import find_inputs
from ...table import LayerTable


class LabelledBoard(NamedTuple):
    draft: Path
    id: str
    table: LayerTable
    labels: BoardLabels

    @property
    def source(self) -> str:
        """Drafts named `team__anything` share the source `team`, and are held out together."""
        return self.draft.stem.partition("__")[0]


def labelled_boards(folder: Path, label_folders: Sequence[Path]) -> Iterator[LabelledBoard]:
    """Yield the boards that have tags, or that `NAME.json` lists in one of these folders or in `../labels`."""
    for path, _ in find_inputs([folder], {".sketch"}):
        files = [where / f"{path.stem}.json" for where in (path.parent.parent / "labels", *label_folders)]
        listed = {key: labels for file in files if file.is_file() for key, labels in read_labels(file).items()}
        draft = read_draft(path)
        for board in draft.boards:
            if labels := listed.get(board.id) or tagged_labels(board):
                yield LabelledBoard(path, board.id, layer_table(draft, board), labels)
