"""The texts that label icons."""

import numpy as np

from ...boxes import Box, as_boxes
from .parts import Part

_BESIDE, _BELOW = 24, 14  # points between an icon and a label in its row, or under it
_SLACK = 4  # points by which a label's frame may reach into its icon, or lie off its middle


class Labels:
    def __init__(self, root: Part) -> None:
        texts = [(part.box, part.shown.text) for part in root.walk() if part.is_leaf and part.has_text]
        self._boxes, self._texts = as_boxes([box for box, _ in texts]), [text for _, text in texts]

    def of(self, icon: Box) -> str:
        """Return the string of the nearest text that stands right after or under an icon, if there is one."""
        (x0, y0, x1, y1), (left, top, right, bottom) = icon, self._boxes.T
        is_level = np.abs(top + bottom - y0 - y1) <= (y1 - y0) / 2 + _SLACK
        is_centred = np.abs(left + right - x0 - x1) <= 2 * _SLACK
        gaps = np.where(is_level, left - x1, top - y1)
        rows = np.flatnonzero((gaps >= -_SLACK) & np.where(is_level, gaps <= _BESIDE, is_centred & (gaps <= _BELOW)))
        text = self._texts[rows[gaps[rows].argmin()]] if len(rows) else None
        return text.string if text else ""
