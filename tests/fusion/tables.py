from uilm.table import Kind, LayerTable, Row


def table_of(*layers, size=(375, 800)):
    """Return a flat table of `(kind, x, y, width, height)` layers, with optional further `Row` fields."""
    rows = [
        Row(str(index), (index,), "", Kind(kind), (x, y, x + width, y + height), **(fields[0] if fields else {}))
        for index, (kind, x, y, width, height, *fields) in enumerate(layers)
    ]
    return LayerTable(rows, size)


def rows_of(proposals):
    return sorted(proposal.rows for proposal in proposals)
