"""Sketch's export marks, which tools other than imgcook read in place of the `#merge#` tag."""

from collections.abc import Sequence

from ...result import MergeResult
from ..drawing.paints import shows_picture
from ..tree import Draft
from .records import Record, descendants_of


def is_marked(record: Record) -> bool:
    options = record.get("exportOptions")
    return isinstance(options, dict) and bool(options.get("exportFormats"))


def mark_exports(draft: Draft, result: MergeResult, scales: Sequence[float] = (2,), file_format: str = "auto") -> None:
    """Mark the group of each component for export, in place. A group that the designer has marked stays as it is.

    With the format `auto`, vectors are marked as SVG, and groups that hold a picture as PNG at each of the scales.
    """
    groups = {(result.boards[component.board_index].path, component.group) for component in result.components}
    for board in draft.boards:
        for layer in board.root.walk():
            if (board.root.path, layer.id) not in groups or not layer.is_container or is_marked(layer.record):
                continue
            suffix = str(file_format)
            if suffix == "auto":
                suffix = "png" if _holds_picture(layer.record, draft) else "svg"
            formats = [_format(suffix, scale) for scale in ([1] if suffix == "svg" else sorted(set(scales)))]
            blank = {"_class": "exportOptions", "includedLayerIds": [], "layerOptions": 0, "shouldTrim": False}
            stored = layer.record.get("exportOptions")
            layer.record["exportOptions"] = (stored if isinstance(stored, dict) else blank) | {"exportFormats": formats}
            draft.mark_changed(layer)


def _holds_picture(group: Record, draft: Draft) -> bool:
    pending, seen = [group], set()
    while pending:
        for record in descendants_of(pending.pop()):
            if shows_picture(record):
                return True
            if (symbol := str(record.get("symbolID"))) in draft.masters and symbol not in seen:
                seen.add(symbol)
                pending.append(draft.masters[symbol])
    return False


def _format(suffix: str, scale: float) -> Record:
    return {
        "_class": "exportFormat",
        "absoluteSize": 0,
        "fileFormat": suffix,
        "name": "" if scale == 1 else f"@{scale:g}x",
        "namingScheme": 0,
        "scale": scale,
        "visibleScaleType": 0,
    }
