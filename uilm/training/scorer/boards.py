"""The labelled boards below some folders: of drafts, and of captured pages."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from ...datasets.draft_labels import BoardLabels, Group, read_labels, tagged_labels
from ...datasets.pages.screens import TRUTH
from ...drafts import layer_table, read_draft
from ...drafts.layer_list import parse_layer_list
from ...errors import InputError
from ...files import read_input
from ...fusion.proposal import mergeable
from ...pipeline.inputs import find_inputs
from ...table import LayerTable
from .variants import untagged

_GENERATED = "generated"  # how the generator's drafts are named


class LabelledBoard(NamedTuple):
    """`id` is None for a capture, whose `path` is its image. The boards of one `source` are held out together."""

    path: Path
    id: str | None
    source: str
    table: LayerTable
    labels: BoardLabels

    @property
    def is_generated(self) -> bool:
        return self.source.startswith(_GENERATED)


def labelled_boards(folder: Path, label_folders: Sequence[Path]) -> list[LabelledBoard]:
    boards = _captures(folder) if (folder / TRUTH).is_file() else _drafts(folder, label_folders)
    return [board for board in boards if mergeable(board.table).sum() > 1]


def _drafts(folder: Path, label_folders: Sequence[Path]) -> Iterator[LabelledBoard]:
    """Yield the boards that have tags, or that `NAME.json` lists in one of these folders or in `../labels`.

    Drafts named `team__anything` share the source `team`.
    """
    for path, _ in find_inputs([folder], {".sketch", ".fig"}):
        files = [where / f"{path.stem}.json" for where in (path.parent.parent / "labels", *label_folders)]
        listed = {key: labels for file in files if file.is_file() for key, labels in read_labels(file).items()}
        draft = read_draft(path)
        for board in draft.boards:
            if labels := listed.get(board.id) or tagged_labels(board):
                table = untagged(layer_table(draft, board))
                yield LabelledBoard(path, board.id, path.stem.partition("__")[0], table, labels)


def _captures(folder: Path) -> Iterator[LabelledBoard]:
    """Yield what `uilm dataset --pages` captured. The sites of one owner are one source."""
    try:
        for record in json.loads(read_input(folder / TRUTH)):
            image = folder / "images" / record["file"]
            listed = (folder / "layers" / record["file"]).with_suffix(".json")
            with Image.open(image) as picture:
                table = parse_layer_list(read_input(listed), listed, picture.size).table
            table.density, labels = 1.0, BoardLabels([])
            for group in record["groups"]:
                layers, plate = frozenset(group["layers"]), frozenset(filter(None, [group.get("plate")]))
                if group["free"] or len(layers) < 2:
                    labels.either.append(layers | plate)
                else:
                    labels.groups.append(Group(layers, plate))
            yield LabelledBoard(image, None, record["site"].partition("/")[0], table, labels)
    except (ValueError, LookupError, TypeError, OSError) as error:
        raise InputError("these are not the labels of captures", "Capture the pages again", folder / TRUTH) from error
