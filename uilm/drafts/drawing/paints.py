"""Colours, gradients and pictures, as fills and borders use them."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from ...boxes import Box
from ..affine import Matrix, compose, mapped_box
from ..sketch.records import Record, enabled, point_of
from .images import PictureError, data_uri
from .marks import Mark, Sheet, clipped, faded, outline_clip
from .markup import Colour, area, colour_of, coloured, magnification, number, recolouring, tinted, transform
from .outlines import Outline

_BILINEAR = ' style="image-rendering:smooth"'  # twice as fast in resvg as its default
_MOST_TILE_PIXELS = 30_000_000
COLOUR, GRADIENT, PICTURE = 0, 1, 4
_LINEAR, _ANGULAR = 0, 2
TILE, COVER, STRETCH, FIT = range(4)
_PLAIN_GRADIENT = {"stops": [{"position": 0, "color": {"red": 1}}, {"position": 1, "color": None}]}  # white to black


@dataclass(frozen=True, slots=True)
class Surface:
    """The layer that is being painted."""

    sheet: Sheet
    matrix: Matrix
    size: tuple[float, float]
    tint: Colour | None


def shows_picture(record: Record) -> bool:
    fills = enabled(record, "fills")
    return record.get("_class") == "bitmap" or any(fill.get("fillType") == PICTURE for fill in fills)


def context_of(entry: Record) -> tuple[float, int]:
    """Return the opacity and the blend mode of a fill, border or shadow."""
    settings = entry.get("contextSettings") or {}
    return float(settings.get("opacity", 1)), int(settings.get("blendMode", 0))


def paint(surface: Surface, entry: Record, attribute: str) -> str | None:
    """Return a `fill` or `stroke` attribute, or nothing for a paint that SVG can only draw as a picture."""
    kind, opacity = entry.get("fillType", COLOUR), context_of(entry)[0]
    gradient = entry.get("gradient") or _PLAIN_GRADIENT
    if kind == COLOUR:
        # The opacity is left over from a gradient or picture: a colour has only its own alpha.
        return coloured(attribute, tinted(colour_of(entry.get("color")), surface.tint))
    if kind != GRADIENT or gradient.get("gradientType") == _ANGULAR:
        return None
    fading = f' {attribute}-opacity="{number(opacity)}"' if opacity < 1 else ""
    return f' {attribute}="url(#{_gradient(surface, gradient)})"{fading}'


def filled(surface: Surface, outline: Outline, entry: Record) -> list[Mark]:
    (opacity, blend), box = context_of(entry), mapped_box(surface.matrix, outline.box)
    if (attribute := paint(surface, entry, "fill")) is not None:
        return [Mark(outline.element(surface.matrix, attribute), box, blend)]
    if entry["fillType"] == GRADIENT:
        markup, covered = _angular(surface, entry["gradient"], outline.box)
    elif entry.get("patternFillType") == TILE:
        markup, covered = outline.element(surface.matrix, _tiles(surface, entry)), None
    else:
        markup, covered = picture(surface, entry.get("image") or {}, entry.get("patternFillType", COVER))
    mark = Mark(faded(markup, opacity), covered or box, blend)
    return clipped([mark], outline_clip(outline, surface.matrix)) if covered else [mark]


def picture(surface: Surface, reference: Record, mode: int, crop: Box = (0, 0, 1, 1)) -> tuple[str, Box]:
    """Return a picture placed in the layer's frame, and the box that it covers. `crop` is the part to show."""
    width, height = surface.size
    if mode == STRETCH:
        wide, tall = width / (crop[2] - crop[0]), height / (crop[3] - crop[1])
        x, y = -crop[0] * wide, -crop[1] * tall
    else:
        columns, rows = surface.sheet.images.size(reference)
        scale = (min if mode == FIT else max)(width / columns, height / rows)
        wide, tall = columns * scale, rows * scale
        x, y = (width - wide) / 2, (height - tall) / 2
    box = mapped_box(surface.matrix, (x, y, x + wide, y + tall))
    markup = _image(_uri(surface, reference, wide, tall), (x, y, x + wide, y + tall), surface.matrix)
    if surface.tint:
        markup = surface.sheet.filtered(markup, recolouring(surface.tint), box)
    return markup, box


def _uri(surface: Surface, reference: Record, width: float, height: float) -> str:
    density = surface.sheet.density * magnification(surface.matrix)
    return surface.sheet.images.uri(reference, (width * density, height * density), compact=surface.sheet.compact)


def _image(uri: str, box: Box, matrix: Matrix | None = None) -> str:
    return (
        f'<image{area(box)}{transform(matrix) if matrix else ""} preserveAspectRatio="none"{_BILINEAR} href="{uri}"/>'
    )


def _tiles(surface: Surface, entry: Record) -> str:
    reference = entry.get("image") or {}
    width, height = (side * (entry.get("patternTileScale") or 1) for side in surface.sheet.images.size(reference))
    if abs(width * height) * (surface.sheet.density * magnification(surface.matrix)) ** 2 > _MOST_TILE_PIXELS:
        raise PictureError("its tile is too large")
    tile = _image(_uri(surface, reference, width, height), (0, 0, width, height))
    head = f' patternUnits="userSpaceOnUse"{area((0, 0, width, height))}'
    return f' fill="url(#{surface.sheet.definitions.add("pattern", head, tile)})"'


def _stops(surface: Surface, gradient: Record) -> list[tuple[float, Colour]]:
    stops = [(float(stop["position"]), tinted(colour_of(stop["color"]), surface.tint)) for stop in gradient["stops"]]
    return sorted(stops, key=lambda stop: stop[0])


def _gradient(surface: Surface, gradient: Record) -> str:
    width, height = surface.size
    (x0, y0), (x1, y1) = point_of(gradient.get("from", "{0.5, 0}")), point_of(gradient.get("to", "{0.5, 1}"))
    x0, y0, x1, y1 = x0 * width, y0 * height, x1 * width, y1 * height
    stops = "".join(
        f'<stop offset="{number(at)}"{coloured("stop-color", colour)}/>' for at, colour in _stops(surface, gradient)
    )
    if gradient.get("gradientType", _LINEAR) == _LINEAR:
        tag, head = "linearGradient", f' x1="{number(x0)}" y1="{number(y0)}" x2="{number(x1)}" y2="{number(y1)}"'
    else:
        radius, angle = math.hypot(x1 - x0, y1 - y0), math.atan2(y1 - y0, x1 - x0)
        turn = (math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), x0, y0)
        ellipse = compose(turn, (1, 0, 0, gradient.get("elipseLength") or 1, 0, 0))
        tag, head = "radialGradient", f' cx="0" cy="0" r="{number(radius)}"{transform(ellipse, "gradientTransform")}'
    return surface.sheet.definitions.add(tag, f' gradientUnits="userSpaceOnUse"{head}', stops)


def _angular(surface: Surface, gradient: Record, box: Box) -> tuple[str, Box]:
    """SVG has no angular gradient, so it is drawn as a picture. It starts at three o'clock and turns clockwise."""
    x0, y0, x1, y1 = box = (box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1)
    side = min(math.ceil(max(x1 - x0, y1 - y0) * surface.sheet.density), 512)
    steps = (np.arange(side) + 0.5) / side
    xs, ys = x0 + steps * (x1 - x0) - surface.size[0] / 2, y0 + steps * (y1 - y0) - surface.size[1] / 2
    turns = np.arctan2(ys[:, None], xs) / math.tau % 1
    places, colours = zip(*_stops(surface, gradient), strict=True)
    around = [places[-1] - 1, *places, places[0] + 1]
    channels = [np.interp(turns, around, channel) for channel in zip(colours[-1], *colours, colours[0], strict=True)]
    image = Image.fromarray((np.dstack(channels) * 255).round().astype(np.uint8))
    return _image(data_uri(image, compact=surface.sheet.compact), box, surface.matrix), mapped_box(surface.matrix, box)
