"""The card recipe of the UI2code article, step by step. On real screens `find_cards` finds far more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from ...boxes import Box
from ...detections import CARD, Detections
from ...images import Pixels, checked_image

Contour = np.ndarray  # (N, 1, 2) points, as OpenCV gives them
_RECIPE_WIDTH = 750  # a 2x phone screen; the article does not say how wide its own were
_CORNERS = 4


@dataclass(frozen=True)
class CardRecipe:
    """The constants of the article's card recipe. `ARTICLE` has its own.

    Attributes
    ----------
    clip_limit, tiles
        CLAHE's contrast limit, and its tiles across and down.
    canny
        The lower and the upper threshold.
    cross
        The size of the dilating cross, in pixels.
    min_area
        Of a card, in square pixels.
    precision
        Of the Douglas-Peucker fit, as a share of the contour's length.

    Examples
    --------
    >>> ARTICLE.for_width(375).min_area
    2500.0
    """

    clip_limit: float
    tiles: tuple[int, int]
    canny: tuple[float, float]
    cross: int
    min_area: float
    precision: float

    def for_width(self, width: int) -> Self:
        """Return the recipe with its area, taken to suit 750 pixels across, scaled to a screenshot of this width."""
        return replace(self, min_area=self.min_area * (width / _RECIPE_WIDTH) ** 2)


ARTICLE = CardRecipe(clip_limit=10.0, tiles=(10, 10), canny=(20, 80), cross=3, min_area=10_000, precision=0.01)


def enhance_contrast(image: Pixels, recipe: CardRecipe = ARTICLE) -> Pixels:
    """Step 1: turn an image grey, and equalise it tile by tile with CLAHE.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    recipe
        The constants.

    Returns
    -------
    ndarray
        (height, width) `uint8`.

    Examples
    --------
    >>> from uilm.classical import sample_feed
    >>> enhance_contrast(sample_feed().image).shape
    (720, 375)
    """
    grey = cv2.cvtColor(checked_image(image), cv2.COLOR_RGB2GRAY)
    return np.asarray(cv2.createCLAHE(recipe.clip_limit, recipe.tiles).apply(grey), np.uint8)


def canny_edges(grey: Pixels, recipe: CardRecipe = ARTICLE) -> Pixels:
    """Step 2: find the Canny edges.

    Parameters
    ----------
    grey
        (height, width) `uint8`.
    recipe
        The constants.

    Returns
    -------
    ndarray
        Of the same shape: 255 on an edge and 0 elsewhere.

    Examples
    --------
    >>> square = np.pad(np.full((120, 120), 255, np.uint8), 9)
    >>> np.flatnonzero(canny_edges(square)[60]).tolist()
    [8, 128]
    """
    return np.asarray(cv2.Canny(grey, *recipe.canny), np.uint8)


def dilate_edges(edges: Pixels, recipe: CardRecipe = ARTICLE) -> Pixels:
    """Step 3: close small breaks by dilating with a cross.

    Parameters
    ----------
    edges
        (height, width) `uint8`.
    recipe
        The constants.

    Returns
    -------
    ndarray
        The thicker edges.

    Examples
    --------
    >>> dilate_edges(np.array([[0, 255, 0, 0]], np.uint8)).tolist()
    [[255, 255, 255, 0]]
    """
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (recipe.cross, recipe.cross))
    return np.asarray(cv2.dilate(edges, cross), np.uint8)


def outer_contours(edges: Pixels) -> list[Contour]:
    """Step 4: return the contours that no other encloses.

    Parameters
    ----------
    edges
        (height, width) `uint8`, 0 off the edges.

    Returns
    -------
    list of ndarray
        Contours, each (N, 1, 2) pixels `x, y`.

    Examples
    --------
    >>> square = np.pad(np.full((120, 120), 255, np.uint8), 9)
    >>> len(outer_contours(square))
    1
    """
    return list(cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def large_contours(contours: Sequence[Contour], recipe: CardRecipe = ARTICLE) -> list[Contour]:
    """Step 4, continued: keep the contours that enclose the recipe's least area.

    Parameters
    ----------
    contours
        As `outer_contours` returns them.
    recipe
        The constants.

    Returns
    -------
    list of ndarray
        Contours, each (N, 1, 2) pixels `x, y`.

    Examples
    --------
    >>> square = np.pad(np.full((120, 120), 255, np.uint8), 9)
    >>> len(large_contours(outer_contours(square))), len(large_contours(outer_contours(square[:50])))
    (1, 0)
    """
    return [contour for contour in contours if cv2.contourArea(contour) >= recipe.min_area]


def rectangular_contours(contours: Sequence[Contour], recipe: CardRecipe = ARTICLE) -> list[Contour]:
    """Step 5: keep the contours that Douglas-Peucker reduces to four corners.

    Parameters
    ----------
    contours
        As `outer_contours` returns them.
    recipe
        The constants.

    Returns
    -------
    list of ndarray
        Contours, each (N, 1, 2) pixels `x, y`.

    Examples
    --------
    >>> square = np.pad(np.full((120, 120), 255, np.uint8), 9)
    >>> [len(rectangular_contours(outer_contours(shape))) for shape in (square, np.tril(square))]
    [1, 0]
    """
    return [
        contour
        for contour in contours
        if len(cv2.approxPolyDP(contour, recipe.precision * cv2.arcLength(contour, True), True)) == _CORNERS
    ]


def project_contour(contour: Contour) -> Box:
    """Step 6: cut off a contour's burrs, keeping the rows and columns at least half as full as the fullest.

    Parameters
    ----------
    contour
        (N, 1, 2) pixels `x, y`.

    Returns
    -------
    Box
        `x0, y0, x1, y1` in pixels.

    Examples
    --------
    >>> square = np.pad(np.full((120, 120), 255, np.uint8), 9)
    >>> square[60, :9] = 255
    >>> project_contour(outer_contours(square)[0])
    (9.0, 9.0, 129.0, 129.0)
    """
    x, y, width, height = cv2.boundingRect(contour)
    filled = cv2.drawContours(np.zeros((height, width), np.uint8), [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
    columns, rows = (np.flatnonzero(sums >= sums.max() / 2) for sums in (filled.sum(axis=0), filled.sum(axis=1)))
    return float(x + columns[0]), float(y + rows[0]), float(x + columns[-1] + 1), float(y + rows[-1] + 1)


def cards_by_contour(image: Pixels, recipe: CardRecipe = ARTICLE) -> Detections:
    """Run the six steps of the article's recipe. It needs an unbroken outline that touches nothing.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    recipe
        The constants.

    Returns
    -------
    Detections
        Labelled `card`.

    Examples
    --------
    >>> square = np.pad(np.full((120, 120), 255, np.uint8), 9)
    >>> len(cards_by_contour(np.dstack([square] * 3)))
    1
    """
    edges = dilate_edges(canny_edges(enhance_contrast(image, recipe), recipe), recipe)
    contours = rectangular_contours(large_contours(outer_contours(edges), recipe), recipe)
    return Detections([project_contour(contour) for contour in contours], CARD)
