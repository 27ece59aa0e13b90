"""How large a screen is drawn: its pixels, or a draft's units, to a point. Every stage measures in points.

Neither clue settles it alone. 1,280 pixels may be a laptop or a phone, and body text runs from 12 to 18 points. So each
possible density is weighed by how common it is, by the screen that it implies, and by the text size that it implies.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .table import LayerTable

PHONE_WIDTH = 384  # points; real phones have 360 to 430
LARGEST_ICON = 64  # points
LOWEST_DENSITY, HIGHEST_DENSITY = 0.25, 8.0

Weights = NDArray[np.float64]


class _Format(NamedTuple):
    share: float
    width: float  # points
    spread: float  # of the width's logarithm
    aspects: tuple[float, float]  # the height over the width of one screenful; a scrolling capture is taller


_FORMATS = (
    _Format(0.40, PHONE_WIDTH, 0.06, (1.55, 2.35)),
    _Format(0.02, 820, 0.1, (1.25, 1.5)),
    _Format(0.03, 1080, 0.1, (0.55, 0.8)),
    _Format(0.28, 1400, 0.07, (0.45, 0.8)),
    _Format(0.08, 1920, 0.05, (0.45, 0.7)),
    _Format(0.02, 3000, 0.2, (0.28, 0.65)),
)
_CROP = _Format(0.3, 700, 0.9, (0.02, 8))
_SCROLLING, _SHORT = 0.3, 0.01  # the likelihood of any one taller or shorter aspect, where the usual ones share 1
_STANDARD = {1: 0.32, 1.25: 0.01, 1.5: 0.02, 2: 0.21, 3: 0.15, 3.5: 0.01, 4: 0.01}  # the rest were resized
_RESIZED = np.geomspace(0.45, 4.5, 120)
_DENSITIES = np.concatenate([list(_STANDARD), _RESIZED])
_PRIOR = np.append(list(_STANDARD.values()), np.full(len(_RESIZED), (1 - sum(_STANDARD.values())) / len(_RESIZED)))
_TOLERANCE, _DOMINANT = np.log(1.15), 0.4

_BODY_TEXT = 14.0  # points
_TEXT_SPREAD, _LINE_SPREAD = 0.11, 0.45  # of the size's logarithm: between screens, and between lines of one
_SMALL_TAIL, _LARGE_TAIL = 20, 4  # Student's degrees of freedom: posters have large text, but nothing has tiny text
_LINE_HEIGHT = 1.3  # of a text layer, in its font's size
_TRUSTED_LAYERS = 4  # more text layers than this tell no more
_FLATTEST = 0.5  # of a board that is a whole screen
_DRAWN_AT_1X = 4  # how many times likelier a draft is to be at 1x than a capture is


def estimate_density(size: tuple[float, float], text_size: float | None = None, lines: float = 0) -> float:
    """Return the likeliest density of a capture, from its size and that of its text.

    Parameters
    ----------
    size
        The width and the height, in pixels.
    text_size
        The font size of its body text, in pixels, if it has any.
    lines
        How many lines of text that size was measured on.

    Returns
    -------
    float
        Pixels to a point: exactly 1, 2, 3 or another standard density, unless the capture looks resized.

    Examples
    --------
    >>> estimate_density((1280, 2800), text_size=15, lines=40), estimate_density((1280, 2800), text_size=44, lines=40)
    (1.0, 3.0)
    """
    if max(size) < PHONE_WIDTH and not text_size:
        return 1.0  # a bare swatch says nothing
    return _likeliest(_PRIOR * _fit_of_size(size, (*_FORMATS, _CROP)) * _fit_of_text(text_size, lines))


def table_density(table: LayerTable) -> float:
    """Return the likeliest density of a board or a layer list, from its size and the heights of its text layers.

    Parameters
    ----------
    table
        The layers, in any units.

    Returns
    -------
    float
        Those units to a point, at least 1.

    Examples
    --------
    >>> table_density(LayerTable([], (1170, 2532))), table_density(LayerTable([], (1440, 900)))
    (3.0, 1.0)
    """
    if table.size[1] < _FLATTEST * table.size[0]:
        return 1.0
    heights = np.diff(table.boxes[table.texts, 1::2]).ravel()
    # A low layer proves small text, but a tall one may be a paragraph, a button or a cell.
    text_size = float(np.quantile(heights, 0.15)) / _LINE_HEIGHT if len(heights) else None
    weights = _PRIOR * _fit_of_text(text_size, min(len(heights), _TRUSTED_LAYERS))
    # Boards of any size are drawn at 1x, but only whole screens at another density, and only phones at an odd one.
    screens = _fit_of_size(table.size, _FORMATS if len(heights) >= _TRUSTED_LAYERS else _FORMATS[:1])
    screens = np.where(np.isin(_DENSITIES, (2, 3)), screens, _fit_of_size(table.size, _FORMATS[:1]))
    screens[0] = _DRAWN_AT_1X * _fit_of_size(table.size, (*_FORMATS, _CROP))[0]
    return _likeliest(weights * screens * (_DENSITIES >= 1))


def check_density(density: float | None) -> None:
    """Refuse a density that a user gave and that no screen has."""
    if density is not None and not LOWEST_DENSITY <= density <= HIGHEST_DENSITY:
        remedy = f"Give the pixels to a point, from {LOWEST_DENSITY} to {HIGHEST_DENSITY:g}: 2 for a Retina capture"
        raise InputError(f"no screen has the density {density:g}", remedy)


def _fit_of_size(size: tuple[float, float], formats: tuple[_Format, ...]) -> Weights:
    """Return how likely this size is at each of the densities."""
    width, height = (max(side, 1) for side in size)
    aspect, fit = height / width, np.zeros(len(_DENSITIES))
    for share, usual, spread, (lowest, tallest) in formats:
        shape = _SHORT if aspect < lowest else _SCROLLING if aspect > tallest else 1 / np.log(tallest / lowest)
        fit += share * shape * np.exp(-0.5 * (np.log(width / _DENSITIES / usual) / spread) ** 2) / spread
    return fit


def _fit_of_text(text_size: float | None, lines: float) -> Weights:
    """Return how likely this text is at each of the densities."""
    if not text_size or not lines:
        return np.ones(len(_DENSITIES))
    errors = np.log(text_size / _DENSITIES / _BODY_TEXT) / np.hypot(_TEXT_SPREAD, _LINE_SPREAD / lines**0.5)
    tails = np.where(errors < 0, _SMALL_TAIL, _LARGE_TAIL)
    return (1 + errors**2 / tails) ** (-(tails + 1) / 2)


def _likeliest(weights: Weights) -> float:
    """Find the stretch of densities with the most weight. Return the one that dominates it, or else its mean."""
    logs = np.log(_DENSITIES)
    near = np.abs(logs[:, None] - logs) <= _TOLERANCE
    weights = weights * near[(near @ weights).argmax()]
    if weights.max() > _DOMINANT * weights.sum():
        return round(float(_DENSITIES[weights.argmax()]), 2)
    return round(float(np.exp(logs @ weights / weights.sum())), 2)
