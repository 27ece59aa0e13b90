"""The order in which a reader meets the things on a screen."""

import numpy as np

_LEVEL = 0.5  # the share of the lower of two boxes that is beside the other


def reading_order(boxes: np.ndarray) -> list[int]:
    """Sort boxes from top to bottom, and from left to right among those that are level.

    Parameters
    ----------
    boxes
        (N, 4), in any unit.

    Returns
    -------
    list of int
        Their rows.

    Examples
    --------
    >>> reading_order([(50, 0, 60, 9), (0, 20, 9, 29), (0, 1, 9, 9)])
    [2, 0, 1]
    """
    rows: list[list[int]] = []
    spans = np.asarray(boxes).tolist()
    for row in sorted(range(len(spans)), key=lambda row: spans[row][1]):
        _, top, _, bottom = spans[row]
        if rows:
            _, line_top, _, line_bottom = spans[rows[-1][0]]
            if min(bottom, line_bottom) - top > _LEVEL * min(bottom - top, line_bottom - line_top):
                rows[-1].append(row)
                continue
        rows.append([row])
    return [row for line in rows for row in _along_line(line, spans)]


def _along_line(line: list[int], spans: list[list[float]]) -> list[int]:
    """Order level boxes in columns, each from the top: a title and its caption stay together beside their picture."""
    columns: list[list[int]] = []
    right = -np.inf
    for row in sorted(line, key=lambda row: spans[row][0]):
        if spans[row][0] >= right:
            columns.append([])
        columns[-1].append(row)
        right = max(right, spans[row][2])
    return [row for column in columns for row in sorted(column, key=lambda row: spans[row][1])]
