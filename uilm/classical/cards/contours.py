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


@dataclass(frozen=True)
class CardRecipe:
    """The recipe's constants. Lengths and areas are in pixels."""

    clip_limit: float
    tiles: tuple[int, int]
    canny: tuple[float, float]
    cross: int
    min_area: float
    precision: float  # of the Douglas-Peucker fit, as a share of the contour's length

    def for_width(self, width: int) -> Self:
        """Return the recipe with its area, taken to suit 750 pixels across, scaled to a screenshot of this width."""
        return replace(self, min_area=self.min_area * (width / _RECIPE_WIDTH) ** 2)


ARTICLE = CardRecipe(clip_limit=10.0, tiles=(10, 10), canny=(20, 80), cross=3, min_area=10_000, precision=0.01)


def enhance_contrast(image: Pixels, recipe: CardRecipe = ARTICLE) -> Pixels:
    """Step 1: return an RGB image in grey, equalised tile by tile with CLAHE."""
    grey = cv2.cvtColor(checked_image(image), cv2.COLOR_RGB2GRAY)
    return np.asarray(cv2.createCLAHE(recipe.clip_limit, recipe.tiles).apply(grey), np.uint8)


def canny_edges(grey: Pixels, recipe: CardRecipe = ARTICLE) -> Pixels:
    """Step 2: return the Canny edges of a grey image, as 0 and 255."""
    return np.asarray(cv2.Canny(grey, *recipe.canny), np.uint8)


def dilate_edges(edges: Pixels, recipe: CardRecipe = ARTICLE) -> Pixels:
    """Step 3: close small breaks by dilating with a cross."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (recipe.cross, recipe.cross))
    return np.asarray(cv2.dilate(edges, cross), np.uint8)


def outer_contours(edges: Pixels) -> list[Contour]:
    """Step 4: return the contours that no other encloses."""
    return list(cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def large_contours(contours: Sequence[Contour], recipe: CardRecipe = ARTICLE) -> list[Contour]:
    """Step 4, continued: keep the contours that enclose the recipe's least area."""
    return [contour for contour in contours if cv2.contourArea(contour) >= recipe.min_area]


def rectangular_contours(contours: Sequence[Contour], recipe: CardRecipe = ARTICLE) -> list[Contour]:
    """Step 5: keep the contours that Douglas-Peucker reduces to four corners."""
    return [
        contour
        for contour in contours
        if len(cv2.approxPolyDP(contour, recipe.precision * cv2.arcLength(contour, True), True)) == 4
    ]


def project_contour(contour: Contour) -> Box:
    """Step 6: return a contour's box without its burrs: the rows and columns at least half as full as the fullest."""
    x, y, width, height = cv2.boundingRect(contour)
    filled = cv2.drawContours(np.zeros((height, width), np.uint8), [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
    columns, rows = (np.flatnonzero(sums >= sums.max() / 2) for sums in (filled.sum(axis=0), filled.sum(axis=1)))
    return float(x + columns[0]), float(y + rows[0]), float(x + columns[-1] + 1), float(y + rows[-1] + 1)


def cards_by_contour(image: Pixels, recipe: CardRecipe = ARTICLE) -> Detections:
    """Run the six steps on an RGB image."""
    edges = dilate_edges(canny_edges(enhance_contrast(image, recipe), recipe), recipe)
    contours = rectangular_contours(large_contours(outer_contours(edges), recipe), recipe)
    return Detections([project_contour(contour) for contour in contours], CARD)
