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
_LUMA = 0.299, 0.587, 0.114
_SAMPLES = 2500
_FAINTEST_GRADIENT = 6  # grey levels from end to end
_FLAT, _ON_SOLID, _ON_PLANE = 6, 2, 5  # grey levels: from the next pixel, from the commonest colour, from the fit
_NEARLY_SOLID = 24  # grey levels between its lightest and its darkest tenth
_LEAST_FLAT = 0.25  # this and the next four are shares of the samples
_LEAST_SOLID, _SURELY_SOLID = 0.3, 0.8
_LEAST_GRADIENT, _GRADIENT_LEAD = 0.5, 0.15
_LEAST_IN_QUARTER = 0.04  # of a gradient's range
_TRIPLES, _TRIAL_SAMPLES, _REFITS = 32, 300, 3


def laplacian(image: Pixels, *, template: Template = "simple") -> NDArray[np.int16]:
    """Measure how sharply the colour bends at each pixel. A solid colour and a linear gradient give 0.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    template
        `simple` compares a pixel with its 4 neighbours, and `extended` with all 8.

    Returns
    -------
    ndarray
        (height, width) sizes of the response in grey levels, in the channel where it is largest.

    Examples
    --------
    >>> image = np.zeros((3, 3, 3), np.uint8)
    >>> image[1, 1] = 10
    >>> laplacian(image).tolist()
    [[0, 10, 0], [10, 40, 10], [0, 10, 0]]
    """
    if template not in _TEMPLATES:
        raise ValueError(f"the template is 'simple' or 'extended', not {template!r}")
    response = cv2.filter2D(checked_image(image), cv2.CV_16S, _TEMPLATES[template], borderType=cv2.BORDER_REPLICATE)
    np.abs(response, out=response)
    return np.asarray(np.maximum(np.maximum(response[..., 0], response[..., 1]), response[..., 2]), np.int16)


def flat_mask(image: Pixels, *, template: Template = "simple", tolerance: float = 1.0) -> Mask:
    """Find the likely background: where the Laplacian is small.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    template
        `simple` compares a pixel with its 4 neighbours, and `extended` with all 8.
    tolerance
        The most grey levels between a flat pixel and the mean of its neighbours.

    Returns
    -------
    ndarray
        (height, width) `bool`.

    Examples
    --------
    >>> from uilm.classical import sample_overlays
    >>> bool(flat_mask(sample_overlays().image).mean() > 0.9)
    True
    """
    response = laplacian(image, template=template)
    return response <= tolerance * -_TEMPLATES[template][1, 1]


def describe_background(image: Pixels, mask: Mask | None = None) -> Background | None:
    """Find the solid colour or the linear gradient that most flat pixels lie on.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    mask
        (height, width) `bool`: the pixels that count. All do if it is None.

    Returns
    -------
    Solid, Gradient or None
        None if there is neither, as in a photo. A gradient's end colours are those at the image's edges, as in CSS.

    Examples
    --------
    >>> from uilm.classical import sample_overlays
    >>> describe_background(sample_overlays().image).direction
    'top-to-bottom'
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
    flat = np.abs(colours - beside).max(axis=1, initial=0) <= _FLAT
    if not flat.any() or flat.mean() < _LEAST_FLAT:
        return None
    colours, places = colours[flat], np.column_stack([x - (width - 1) / 2, y - (height - 1) / 2])[flat]
    codes = (colours // 4 @ (4096, 64, 1)).astype(np.intp)
    values, counts = np.unique(codes, return_counts=True)
    commonest = np.median(colours[codes == values[counts.argmax()]], axis=0)
    solid_share = (np.abs(colours - commonest).max(axis=1) <= _ON_SOLID).mean()
    if solid_share < _SURELY_SOLID:
        gradient, share = _fit_gradient(places, colours, (width, height))
        if gradient and share > max(_LEAST_GRADIENT, solid_share + _GRADIENT_LEAD):
            return gradient
    return Solid(as_colour(commonest)) if solid_share > _LEAST_SOLID else None


def nearest_background(image: Pixels, mask: Mask | None = None) -> Background | None:
    """As `describe_background`, but a ground with only a faint texture or glow passes for its median colour."""
    if background := describe_background(image, mask):
        return background
    step = max(round((image.size / 3 / _SAMPLES) ** 0.5), 1)
    colours = image[::step, ::step].reshape(-1, 3) if mask is None else image[::step, ::step][mask[::step, ::step]]
    if not len(colours):
        return None
    low, median, high = np.quantile(colours, (0.1, 0.5, 0.9), axis=0)
    return Solid(as_colour(median)) if (high - low).max() <= _NEARLY_SOLID else None


def paint_background(background: Background, size: tuple[int, int]) -> Pixels:
    """Draw an image that shows nothing but a background.

    Parameters
    ----------
    background
        A `Solid` or a `Gradient`.
    size
        The width and the height in pixels.

    Returns
    -------
    ndarray
        (height, width, 3) RGB `uint8`.

    Examples
    --------
    >>> paint_background(Solid((9, 8, 7)), (2, 1)).tolist()
    [[[9, 8, 7], [9, 8, 7]]]
    """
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
    triples = np.random.default_rng(0).integers(len(places), size=(_TRIPLES, 3))
    planes = np.linalg.pinv(design[triples]) @ colours[triples]
    some = slice(None, None, max(len(places) // _TRIAL_SAMPLES, 1))
    plane = planes[(np.abs(design[some] @ planes - colours[some]).max(axis=2) <= _ON_PLANE).sum(axis=1).argmax()]
    for _ in range(_REFITS):
        on_plane = np.abs(design @ plane - colours).max(axis=1) <= _ON_PLANE
        plane = np.linalg.lstsq(design[on_plane], colours[on_plane], rcond=None)[0]
    axis = np.linalg.svd(plane[:2])[0][:, 0]
    if axis @ plane[:2] @ _LUMA > 0:
        axis = -axis
    half = axis @ plane[:2] * (np.abs(axis) @ size) / max(size) / 2
    # Two flat colours side by side can fit a plane loosely; a gradient's samples fill its whole range.
    along = np.histogram(colours[on_plane] @ half, bins=4)[0]
    if 2 * np.abs(half).max() < _FAINTEST_GRADIENT or along.min() < _LEAST_IN_QUARTER * along.sum():
        return None, 0.0
    angle = round(float(np.degrees(np.arctan2(axis[0], -axis[1])))) % 360
    ends = as_colour(plane[2] - half), as_colour(plane[2] + half)
    return Gradient(_DIRECTIONS[round(angle / 90) % 4], *ends, float(angle)), float(on_plane.mean())


def as_colour(values: np.ndarray) -> Colour:
    """Round three channel values to a colour."""
    red, green, blue = np.clip(np.rint(values), 0, 255).astype(int).tolist()
    return red, green, blue
