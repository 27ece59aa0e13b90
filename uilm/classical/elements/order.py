"""The order in which a reader meets the things on a screen."""

import numpy as np


def reading_order(boxes: np.ndarray) -> list[int]:
    """Return the rows of (N, 4) boxes from top to bottom, and from left to right among those that are level."""
    rows: list[list[int]] = []
    spans = np.asarray(boxes).tolist()
    for row in sorted(range(len(spans)), key=lambda row: spans[row][1]):
        _, top, _, bottom = spans[row]
        if rows:
            _, line_top, _, line_bottom = spans[rows[-1][0]]
            if min(bottom, line_bottom) - top > 0.5 * min(bottom - top, line_bottom - line_top):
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
