"""Weak labels: the designer's own groups, where they can hardly be anything but one graphic."""

import re
from collections import defaultdict

import numpy as np

from ..boxes import Box, grown, union
from ..table import Kind, LayerTable

_DRAWN = frozenset({Kind.PATH, Kind.OVAL, Kind.RECTANGLE, Kind.LINE})
_GRAPHIC_NAME = re.compile(r"icon|\bic[_ -]|logo|glyph|illustr|图标|插画", re.IGNORECASE)
_CONTROL_NAME = re.compile(r"check ?box|radio|toggle|switch|slider|dots|pagina|chart|graph\b|rating", re.IGNORECASE)
_SMALLEST, _LARGEST_ICON, _LARGEST_ART = 7, 72, 360  # pixels at the working scale
_LARGEST_PART = 40


def weak_graphics(table: LayerTable, scale: float) -> tuple[list[list[int]], list[Box]]:
    """Return the leaf rows of each group that is taken for a graphic, and the regions that are left in doubt."""
    leaves: dict[int, list[int]] = defaultdict(list)
    for leaf in table.leaves.tolist():
        parent = table.rows[leaf].parent
        while parent >= 0:
            leaves[parent].append(leaf)
            parent = table.rows[parent].parent
    graphics: list[list[int]] = []
    doubtful: list[Box] = []
    taken: set[int] = set()
    for group, rows in sorted(leaves.items()):
        if rows[0] in taken or any(table.rows[row].kind not in _DRAWN for row in rows):
            continue
        if is_graphic(table, rows, table.rows[group].name, scale):
            graphics.append(rows)
            taken.update(rows)
        elif len(rows) > 1 and _sides(table, rows).max() * scale <= _LARGEST_ART:
            doubtful.append(grown(union(table.boxes[rows]), 2))
            if _sides(table, rows).min() * scale > _LARGEST_PART or _CONTROL_NAME.search(table.rows[group].name):
                taken.update(rows)  # its inner groups may be the parts of one drawing
    loose = [row for row in table.leaves.tolist() if row not in taken and table.rows[row].kind in _DRAWN]
    doubtful += [grown(table.rows[row].box, 6) for row in loose if _sides(table, [row]).max() * scale <= _LARGEST_PART]
    return graphics, doubtful


def is_graphic(table: LayerTable, rows: list[int], name: str, scale: float) -> bool:
    """Tell whether these leaves, which a group or master called `name` holds, are one icon, logo or drawing."""
    kinds = [table.rows[row].kind for row in rows]
    if not rows or not _DRAWN.issuperset(kinds) or _CONTROL_NAME.search(name):
        return False
    short, long = np.sort(_sides(table, rows)) * scale
    named, paths = bool(_GRAPHIC_NAME.search(name)), kinds.count(Kind.PATH)
    if long < _SMALLEST or not (paths or (named and len(rows) > 1)):
        return False
    if _widest_gap(table, rows) > 0.45 * short / scale:
        return False  # a row of separate icons
    if long <= _LARGEST_ICON and long <= 1.8 * short:
        return True
    return long <= _LARGEST_ART and paths >= 3 and (named or (paths >= 8 and long <= 2 * short))


def _sides(table: LayerTable, rows: list[int]) -> np.ndarray:
    return table.boxes[rows, 2:].max(axis=0) - table.boxes[rows, :2].min(axis=0)


def _widest_gap(table: LayerTable, rows: list[int]) -> float:
    gaps = [0.0]
    for axis in (0, 1):
        spans = table.boxes[rows][np.argsort(table.boxes[rows, axis])]
        gaps += (spans[1:, axis] - np.maximum.accumulate(spans[:-1, axis + 2])).tolist()
    return max(gaps)
