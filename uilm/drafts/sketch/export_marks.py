"""Sketch's export marks, which tools other than imgcook read in place of the `#merge#` tag."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...result import MergeResult
from ...tags import without_tags
from ..document import MALFORMED, Draft, Layer
from ..regroup import Declined, double
from .draft import SketchDraft
from .records import Record, descendants_of, is_marked, record_of


def mark_exports(
    draft: Draft, result: MergeResult, scales: Sequence[float] = (2,), file_format: str = "auto"
) -> list[str]:
    """Mark each component for export, in place, unless it is marked already. Returns warnings.

    Sketch names a file after the marked layer, so the mark goes on a second group, whose name has no tag and is unique.
    With the format `auto`, vectors are marked as SVG, and groups that hold a picture as PNG at each of the scales.
    """
    assert isinstance(draft, SketchDraft), "no other format is written"
    groups = {(result.boards[component.board_index].path, component.group) for component in result.components}
    records = (record for page in draft.pages.values() for record in descendants_of(page))
    taken = {str(record.get("name")).casefold() for record in records if is_marked(record)}
    warnings = []
    for board in draft.boards:
        for layer in [layer for layer in board.root.walk() if (board.root.path, layer.id) in groups]:
            if not layer.is_container or any(is_marked(record_of(same)) for same in _with_same_contents(layer)):
                continue
            stem = without_tags(layer.name) or "icon"
            names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
            try:
                marked = double(draft, layer, next(name for name in names if name.casefold() not in taken))
            except Declined as declined:
                warnings.append(f'"{stem}" in "{board.name}" is not marked for export. {declined}')
                continue
            taken.add(marked.name.casefold())
            suffix = str(file_format)
            if suffix == "auto":
                suffix = "png" if _holds_picture(record_of(layer), draft) else "svg"
            formats = [_format(suffix, scale) for scale in ([1] if suffix == "svg" else sorted(set(scales)))]
            record_of(marked)["exportOptions"]["exportFormats"] = formats
    return warnings


def _with_same_contents(group: Layer) -> Iterator[Layer]:
    while (parent := group.parent) and parent.parent and len(parent.children) == 1:
        group = parent
    yield group
    while len(group.children) == 1:
        yield (group := group.children[0])


def _holds_picture(group: Record, draft: SketchDraft) -> bool:
    pending, seen = [group], set()
    while pending:
        for record in descendants_of(pending.pop()):
            with suppress(*MALFORMED):
                if draft.layer(record).pictures:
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
