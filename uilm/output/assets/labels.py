"""The text that labels an icon."""

from ...boxes import Box
from .parts import Part

_LEVELS = 3  # of groups above the icon in which its label may lie
_BESIDE, _BELOW = 24, 14  # points between an icon and a label in its row, or under it


def label_of(icon: Part, box: Box) -> str:
    """Return the string of the nearest text that stands right after or under an icon, if there is one."""
    x0, y0, x1, y1 = box
    found: list[tuple[float, str]] = []
    for _, scope in zip(range(_LEVELS), icon.ancestors(), strict=False):
        pending = [scope]
        for part in pending:
            left, top, right, bottom = part.box
            if not part.has_text or left > x1 + _BESIDE or top > y1 + _BELOW or right < x0 or bottom < y0:
                continue
            pending += part.children
            if text := part.shown.text:
                if left >= x1 - 2 and abs(top + bottom - y0 - y1) <= (y1 - y0) / 2 + 4:
                    found.append((left - x1, text.string))
                elif top >= y1 - 4 and abs(left + right - x0 - x1) <= 6:
                    found.append((top - y1, text.string))
        if found:
            return min(found)[1]
    return ""
