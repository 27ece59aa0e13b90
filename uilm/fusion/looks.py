"""A key that copies of one graphic share."""

import hashlib

from ..table import LayerTable


def look_of(table: LayerTable, rows: tuple[int, ...]) -> str:
    """Hash the layers' kinds, paints, outlines and places relative to each other, to half a unit."""
    boxes = table.boxes[list(rows)]
    relative = ((boxes - boxes[0, [0, 1, 0, 1]]) * 2 + 0.01).round().astype(int).tolist()
    layers = [(table.rows[row].kind.value, table.rows[row].paint, table.rows[row].outline) for row in rows]
    return hashlib.sha256(repr((layers, relative)).encode()).hexdigest()[:12]
