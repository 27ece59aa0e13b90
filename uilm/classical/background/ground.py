"""Background analysis, step 1: where the picture is flat, and whether that ground is solid or a gradient."""

from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from ...images import Pixels, checked_image, checked_mask
from ...structure import Background, Colour, Direction, Gradient, Solid

Mask = NDArray[np.bool_]
Template = Literal["simple", "extended"]

_TEMPLATES = {
    "simple": np.array([[0, 1, 0], [1, -4, 1], [0, 1, 0]], np.float32),
    "extended": np.array([[1, 1, 1], [1, -8, 1], [1, 1, 1]], np.float32),
}
_DIRECTIONS: tuple[Direction, ...] = ("bottom-to-top", "left-to-right", "top-to-bottom", "right-to-left")
_SAMPLES = 2500
_FAINTEST_GRADIENT = 6  # grey levels from end to end


def laplacian(image: Pixels, *, template: Template = "simple") -> NDArray[np.int16]:
    """Return the size of the Laplacian at each pixel of an RGB image, in the channel where it is largest.

    The `simple` template compares a pixel with its 4 neighbours and the `extended` one with all 8.
    Both give 0 on a solid colour and on a linear gradient.
    """
    if template not in _TEMPLATES:
        raise ValueError(f"the template is 'simple' or 'extended', not {template!r}")
    response = cv2.filter2D(checked_image(image), cv2.CV_16S, _TEMPLATES[template], borderType=cv2.BORDER_REPLICATE)
    red, green, blue = cv2.split(np.abs(response))
    return np.asarray(np.maximum(np.maximum(red, green), blue), np.int16)


def flat_mask(image: Pixels, *, template: Template = "simple", tolerance: float = 1.0) -> Mask:
    """Return where a pixel is within `tolerance` grey levels of the mean of its neighbours: the likely background."""
    response = laplacian(image, template=template)
    return response <= tolerance * -_TEMPLATES[template][1, 1]


def describe_background(image: Pixels, mask: Mask | None = None) -> Background | None:
    """Return the solid colour or the linear gradient that most flat pixels lie on, or None if there is neither.

    `mask` limits the pixels that count. A gradient's end colours are those at the edges of the image, as in CSS.
    """
    image = checked_image(image)
    height, width = image.shape[:2]
    step = max(round((height * width / _SAMPLES) ** 0.5), 1)
    y, x = (
        grid.ravel() for grid in np.mgrid[min(step, height) // 2 : height : step, min(step, width) // 2 : width : step]
    )
    if mask is not None:
        inside = checked_mask(mask, image)[y, x]
        y, x = y[inside], x[inside]
    colours = image[y, x].astype(float)
    beside = image[np.minimum(y + 1, height - 1), np.minimum(x + 1, width - 1)]
    flat = np.abs(colours - beside).max(axis=1, initial=0) <= 6
    if not flat.any() or flat.mean() < 0.25:
        return None
    colours, places = colours[flat], np.column_stack([x - (width - 1) / 2, y - (height - 1) / 2])[flat]
    codes = (colours // 4 @ (4096, 64, 1)).astype(np.intp)
    values, counts = np.unique(codes, return_counts=True)
    commonest = np.median(colours[codes == values[counts.argmax()]], axis=0)
    solid_share = (np.abs(colours - commonest).max(axis=1) <= 2).mean()
    if solid_share < 0.8:
        gradient, share = _fit_gradient(places, colours, (width, height))
        if gradient and share > max(0.5, solid_share + 0.15):
            return gradient
    return Solid(as_colour(commonest)) if solid_share > 0.3 else None


def paint_background(background: Background, size: tuple[int, int]) -> Pixels:
    """Return an image of `size` (width, height) that shows nothing but the background."""
    width, height = size
    if isinstance(background, Solid):
        return np.full((height, width, 3), background.colour, np.uint8)
    across, down = np.sin(np.radians(background.angle)), -np.cos(np.radians(background.angle))
    along = (np.arange(width) - (width - 1) / 2) * across + (np.arange(height)[:, None] - (height - 1) / 2) * down
    shades = np.rint(np.linspace(background.start, background.end, 1024)).astype(np.uint8)
    return shades[np.rint((along / (abs(across) * width + abs(down) * height) + 0.5) * 1023).astype(np.int16)]


def _fit_gradient(places: np.ndarray, colours: np.ndarray, size: tuple[int, int]) -> tuple[Gradient | None, float]:
    """Fit a plane to each channel, and return the share of the samples on it.

    The planes are tried from random triples of samples, so that panels and buttons do not pull the fit.
    """
    design = np.column_stack([places / max(size), np.ones(len(places))])
    triples = np.random.default_rng(0).integers(len(places), size=(32, 3))
    planes = np.linalg.pinv(design[triples]) @ colours[triples]
    some = slice(None, None, max(len(places) // 300, 1))
    plane = planes[(np.abs(design[some] @ planes - colours[some]).max(axis=2) <= 5).sum(axis=1).argmax()]
    for _ in range(3):
        on_plane = np.abs(design @ plane - colours).max(axis=1) <= 5
        plane = np.linalg.lstsq(design[on_plane], colours[on_plane], rcond=None)[0]
    axis = np.linalg.svd(plane[:2])[0][:, 0]
    if axis @ plane[:2] @ (0.299, 0.587, 0.114) > 0:
        axis = -axis
    half = axis @ plane[:2] * (np.abs(axis) @ size) / max(size) / 2
    # Two flat colours side by side can fit a plane loosely; a gradient's samples fill its whole range.
    along = np.histogram(colours[on_plane] @ half, bins=4)[0]
    if 2 * np.abs(half).max() < _FAINTEST_GRADIENT or along.min() < 0.04 * along.sum():
        return None, 0.0
    angle = round(float(np.degrees(np.arctan2(axis[0], -axis[1])))) % 360
    ends = as_colour(plane[2] - half), as_colour(plane[2] + half)
    return Gradient(_DIRECTIONS[round(angle / 90) % 4], *ends, float(angle)), float(on_plane.mean())


def as_colour(values: np.ndarray) -> Colour:
    """Round three channel values to a colour."""
    red, green, blue = np.clip(np.rint(values), 0, 255).astype(int).tolist()
    return red, green, blue
