"""Text that was read from pixels: setting it so that it covers its ink, in few styles and in paragraphs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ...boxes import Box, union
from ...images import Pixels
from ...structure import Font, Node, Style, baseline_of
from .typefaces import ASCENT, DESCENT, measure

_LINE_HEIGHT, _WIDEST_PITCH = 1.15, 1.8  # ems
_SIZE_DOUBT = 0.12  # the share by which the size of a long line may be off; a short one's may be by three times that
_WIDEST_SPACING = 0.15  # ems between letters
_WIDTH_SLACK, _WIDTH_SHARE = 2, 0.04  # points, or the share of its width, by which a line may miss its ink
_LIKE_COLOUR, _INK_COLOUR = 24, 110  # of 255: between the colours of one style, and from a letter's soft edge
_LIKE_WEIGHT = 200


class Typesetting:
    """The fonts of one screen. The longest lines, which tell most, choose them; the rest take one that fits."""

    def __init__(self, lines: Iterable[tuple[str, Box, Font]]) -> None:
        self._fonts: list[Font] = []
        for line in sorted(lines, key=lambda line: -len(line[0])):
            self._font_for(*line)

    def set(self, text: str, ink: Box, estimate: Font) -> tuple[Box, Font]:
        """Return the box of a line and its font."""
        font = self._font_for(text, ink, estimate)
        length, (left, top, _, bottom), _ = measure(text, font)
        baseline, height = (ink[1] + ink[3] - (top + bottom) * font.size) / 2, font.line_height or font.size
        x, y = round(ink[0] - left * font.size), round(baseline - baseline_of(font.size, height, ASCENT, DESCENT))
        return (x, y, x + round(length * font.size + font.letter_spacing * len(text)), y + height), font

    def _font_for(self, text: str, ink: Box, estimate: Font) -> Font:
        width = ink[2] - ink[0]
        for font in self._fonts:
            is_like = max(abs(a - b) for a, b in zip(font.colour, estimate.colour, strict=True)) <= _LIKE_COLOUR
            is_like &= abs(font.weight - estimate.weight) <= _LIKE_WEIGHT
            is_like &= abs(estimate.size / font.size - 1) <= 3 * _SIZE_DOUBT
            if is_like and abs(_ink_width(text, font) - width) <= max(_WIDTH_SLACK, _WIDTH_SHARE * width):
                return font
        by_width = width / (_ink_width(text, replace(estimate, size=1)) or 1)
        size = max(round(np.clip(by_width, (1 - _SIZE_DOUBT) * estimate.size, (1 + _SIZE_DOUBT) * estimate.size)), 1)
        font = replace(estimate, size=size, line_height=round(_LINE_HEIGHT * size))
        spacing = (width - _ink_width(text, font)) / (len(text) - 1) if len(text) > 1 else 0
        spacing = round(min(max(spacing, -_WIDEST_SPACING * size), _WIDEST_SPACING * size), 1)
        self._fonts.append(replace(font, letter_spacing=spacing))
        return self._fonts[-1]


def _ink_width(text: str, font: Font) -> float:
    _, (left, _, right, _), _ = measure(text, font)
    return (right - left) * font.size + font.letter_spacing * (len(text) - 1)


def in_paragraphs(column: Sequence[Node]) -> list[Node]:
    """Join the lines of one font that follow each other evenly."""
    runs: list[list[Node]] = []
    for node in column:
        if runs and _continues(runs[-1], node):
            runs[-1].append(node)
        else:
            runs.append([node])
    return [_paragraph(run) if len(run) > 1 else run[0] for run in runs]


def _continues(lines: list[Node], node: Node) -> bool:
    font = node.style.font if node.style else None
    if not (font and node.text and lines[0].text and node.style == lines[0].style) or node.pinned or lines[0].pinned:
        return False
    pitch = node.box[1] - lines[-1].box[1]
    is_even = len(lines) < 2 or abs(pitch - (lines[1].box[1] - lines[0].box[1])) <= 1
    return is_even and pitch <= _WIDEST_PITCH * font.size and _alignment([*lines, node]) is not None


def _alignment(lines: list[Node]) -> str | None:
    if np.ptp([line.box[0] for line in lines]) <= _WIDTH_SLACK:
        return "start"
    slack = _WIDTH_SHARE * max(line.box[2] - line.box[0] for line in lines) + _WIDTH_SLACK
    return "center" if np.ptp([line.box[0] + line.box[2] for line in lines]) <= slack else None


def _paragraph(lines: list[Node]) -> Node:
    first, (x0, y0, x1, _) = lines[0], union(line.box for line in lines)
    assert first.style and first.style.font
    font, pitch = first.style.font, round((lines[-1].box[1] - y0) / (len(lines) - 1), 1)
    above = [baseline_of(font.size, height, ASCENT, DESCENT) for height in (first.box[3] - y0, pitch)]
    top = y0 + above[0] - above[1]
    font = replace(font, line_height=pitch, align="center" if _alignment(lines) == "center" else "start")
    text = "\n".join(line.text or "" for line in lines)
    return Node(
        "text", (x0, top, x1, top + round(len(lines) * pitch)), style=Style(font=font), text=text, lines=len(lines)
    )


def without_text_on_pictures(image: Pixels, root: Node) -> Pixels:
    """Paint out the letters that lie on a picture, or its crop would show them again under the live text."""
    import cv2

    mask = np.zeros(image.shape[:2], np.uint8)
    for node in (node for picture in root.walk() if picture.kind == "picture" for node in picture.walk()):
        if node.text and node.style and node.style.font:
            x0, y0, x1, y1 = (max(round(edge), 0) for edge in node.box)
            distance = np.abs(image[y0:y1, x0:x1].astype(np.int16) - node.style.font.colour).max(2)
            mask[y0:y1, x0:x1] |= distance < min(_INK_COLOUR, np.median(distance) if distance.size else 0)
    if not mask.any():
        return image
    return cv2.inpaint(image, cv2.dilate(mask, np.ones((5, 5), np.uint8)), 3, cv2.INPAINT_TELEA).astype(np.uint8)
