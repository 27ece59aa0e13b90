"""The page's pictures: one of each screen, and one of each distinct graphic by itself."""

import base64
import io
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from PIL import Image

from ...boxes import Box
from ...pipeline.outcome import Outcome
from ...result import Component, MergeResult
from .subjects import DraftSubject, ScreenshotSubject

_DENSITY = 2  # pixels for each point, where the limits below allow it
_DENSE_PIXELS = 1_000_000  # no screen is enlarged beyond this
_SCREEN_PIXELS = 2_500_000
_IDLE_SCREEN_PIXELS = 250_000  # a screen with no component of its own is only there to be recognised
_PAGE_PIXELS = 50_000_000  # shared by all screens that have components
_LONGEST_SIDE = 16_000  # WebP's limit is 16,383
_GRAPHIC_SIDE = 192
_LARGEST_SVG = 12_000  # bytes; beyond that a small bitmap is lighter


def pictures_of(outcome: Outcome, asset_files: Mapping[str, bytes]) -> dict[str, Any]:
    """Return what the page needs besides the result.

    `screens` is by board index, `graphics` by look, and `layerBoxes` by component id. Pictures are data URIs.
    """
    result = outcome.result
    subject = DraftSubject(outcome.draft) if outcome.draft else ScreenshotSubject(outcome)
    entries: dict[int, list[Component]] = defaultdict(list)
    for entry in (*result.components, *result.declined):
        entries[entry.board_index].append(entry)
    most = _pixels_for_each([result.boards[index].size for index in entries])
    graphics = _asset_pictures(result, asset_files)
    screens, layer_boxes = {}, {}
    for index, board in enumerate(result.boards):
        if board.kind == "master" and index not in entries:
            continue
        scale = _screen_scale(board.size, most if index in entries else min(most, _IDLE_SCREEN_PIXELS))
        screens[index] = _webp(subject.screen(board, scale))
        for entry in entries.get(index, ()):
            layer_boxes[entry.id] = [[round(x, 1) for x in box] for box in subject.layer_boxes(board, entry)]
            if _look(entry) not in graphics:
                graphics[_look(entry)] = _webp(subject.graphic(board, entry, _graphic_scale(entry.box)))
    return {"screens": screens, "graphics": graphics, "layerBoxes": layer_boxes, "notes": subject.warnings}


def _look(entry: Component) -> str:
    return entry.look or entry.id


def _pixels_for_each(sizes: Sequence[tuple[float, float]]) -> float:
    """Return the most pixels that one screen may have, so that all of them fit the page. Small ones take less."""
    left: float = _PAGE_PIXELS
    wanted = sorted(width * height * _screen_scale((width, height), _SCREEN_PIXELS) ** 2 for width, height in sizes)
    for done, pixels in enumerate(wanted):
        if pixels * (len(wanted) - done) > left:
            return left / (len(wanted) - done)
        left -= pixels
    return _SCREEN_PIXELS


def _screen_scale(size: tuple[float, float], pixels: float) -> float:
    width, height = (max(side, 1) for side in size)
    area, longest = width * height, max(width, height)
    sharpest = max(_DENSITY, _GRAPHIC_SIDE / longest)  # an icon's own board is shown enlarged
    return min(sharpest, max(math.sqrt(_DENSE_PIXELS / area), 1), math.sqrt(pixels / area), _LONGEST_SIDE / longest)


def _graphic_scale(box: Box) -> float:
    return _GRAPHIC_SIDE / max(box[2] - box[0], box[3] - box[1], 1)


def _asset_pictures(result: MergeResult, asset_files: Mapping[str, bytes]) -> dict[str, str]:
    """Show a graphic as its exported file does, which also spares drawing it."""
    looks = {entry.id: _look(entry) for entry in (*result.components, *result.declined)}
    pictures: dict[str, str] = {}
    for asset in result.assets:
        shown = {looks[place.component] for place in asset.placements if place.component in looks} - pictures.keys()
        name = asset.files[0]
        if not shown or name not in asset_files:
            continue
        if not name.endswith(".svg"):
            image = Image.open(io.BytesIO(asset_files[name]))
            image.thumbnail((_GRAPHIC_SIDE, _GRAPHIC_SIDE))
            pictures |= dict.fromkeys(shown, _webp(image))
        elif len(asset_files[name]) <= _LARGEST_SVG:
            pictures |= dict.fromkeys(shown, _data_uri("svg+xml", asset_files[name]))
    return pictures


def _webp(image: Image.Image) -> str:
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", quality=72, method=1)
    return _data_uri("webp", buffer.getvalue())


def _data_uri(subtype: str, data: bytes) -> str:
    return f"data:image/{subtype};base64,{base64.b64encode(data).decode()}"
