"""Complex backgrounds: a foreground mask whose edge follows the colours, by a dense conditional random field."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ...boxes import Box
from ...errors import SetupError
from ...images import Pixels, checked_image
from .ground import Mask

_LEVELS = 16  # per channel, in the colour histograms
_UNLIKELY, _LIKELY = 0.15, 0.9  # the bounds of a pixel's chance, which leave the CRF room to overrule it
_CALM = 3  # grey levels between neighbours on a plain ground
_PLAIN = 0.7  # the share of the surroundings that is calm, on such a ground
_BACKDROP = 0.03  # of the box's area
_PHOTO = 0.5  # the share of an object that is not calm
_SEAL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))


def refine_mask(image: Pixels, probability: ArrayLike, *, iterations: int = 5) -> Mask:
    """Settle a rough foreground on the image's colours, by a dense CRF. Needs the `crf` extra.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    probability
        (height, width): each pixel's chance of being foreground, from 0 to 1.
    iterations
        Of mean-field inference.

    Returns
    -------
    ndarray
        (height, width) `bool`.

    Examples
    --------
    >>> from uilm.classical import sample_texture
    >>> image, star = sample_texture()
    >>> refine_mask(image, np.where(star, 0.7, 0.3)).shape  # doctest: +SKIP
    (200, 240)
    """
    try:
        from pydensecrf.densecrf import DenseCRF2D
    except ImportError as error:
        raise SetupError("the dense CRF is not installed", "Run `pip install 'uilm[crf]'`") from error
    image = checked_image(image)
    height, width = image.shape[:2]
    chance = np.clip(np.asarray(probability, np.float32), 1e-5, 1 - 1e-5)
    if chance.shape != (height, width):
        raise ValueError(f"the probabilities must have the image's shape {(height, width)}, not {chance.shape}")
    field = DenseCRF2D(width, height, 2)
    field.setUnaryEnergy(np.ascontiguousarray(-np.log([1 - chance, chance]).reshape(2, -1)))
    field.addPairwiseGaussian(sxy=1.5, compat=2)
    field.addPairwiseBilateral(sxy=max(height, width) / 8, srgb=13, rgbim=image.copy(), compat=4)
    return np.argmax(field.inference(iterations), axis=0).reshape(height, width) == 1


def segment_box(image: Pixels, box: Box, *, iterations: int = 5) -> Mask:
    """Find the object in a box. Needs the `crf` extra.

    On a plain ground the object is what the ground does not reach, whatever its colour. On any other, colours that are
    commoner in the box than around it start as foreground. The CRF then settles the edge.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    box
        `x0, y0, x1, y1` in pixels.
    iterations
        Of the CRF's inference.

    Returns
    -------
    ndarray
        (height, width) `bool`.

    Examples
    --------
    >>> from uilm.classical import sample_texture
    >>> bool(segment_box(sample_texture()[0], (53, 34, 188, 162))[104, 120])  # doctest: +SKIP
    True
    """
    image = checked_image(image)
    height, width = image.shape[:2]
    x0, y0, x1, y1 = np.clip(np.rint(box).astype(int), 0, (width, height) * 2).tolist()
    if x1 <= x0 or y1 <= y0:
        raise ValueError(f"the box {tuple(box)} covers nothing of the {width}×{height} image")
    margin = max(x1 - x0, y1 - y0) // 4 + 4
    window = np.s_[max(y0 - margin, 0) : y1 + margin, max(x0 - margin, 0) : x1 + margin]
    mask = np.zeros((height, width), bool)
    mask[y0:y1, x0:x1] = True
    view, inside = image[window], mask[window].copy()
    around = ~inside
    if not around.any():  # the box is the whole image, whose rim is then the best sample of the ground
        around = ~np.pad(inside[1:-1, 1:-1], 1)[:height, :width]
    calm = cv2.morphologyEx(view, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2) <= _CALM
    core = np.zeros_like(inside)
    if calm[around].mean() >= _PLAIN:
        chance = _enclosed(calm, around) & inside
        core = cv2.erode(chance.view(np.uint8), _SEAL).view(
            bool
        )  # the CRF sees only colours, so white on white is lost
    else:  # the box holds ground as well, so a colour that is as common outside it is evidence against
        chance = 1 - _colour_density(view, around) / (_colour_density(view, inside) + 1e-9)
    chance = np.clip(chance, _UNLIKELY, _LIKELY) * inside
    mask[window] = (refine_mask(view, chance, iterations=iterations) | core) & inside
    return mask


def _enclosed(calm: Mask, around: Mask) -> Mask:
    """Return what a plain ground does not reach. Behind a photographed thing, a plain shape is ground as well."""
    count, labels = cv2.connectedComponents(cv2.morphologyEx(calm.view(np.uint8), cv2.MORPH_OPEN, _SEAL))
    labels = labels.astype(np.intp)
    is_ground = np.isin(np.arange(count), labels[around]) & (np.arange(count) > 0)
    beside = labels[cv2.dilate(is_ground[labels].view(np.uint8), _SEAL, iterations=2) > 0]
    is_backdrop = np.isin(np.arange(count), beside) & (np.bincount(labels.ravel()) > _BACKDROP * (~around).sum())
    is_backdrop[0] = False
    thing = cv2.morphologyEx((~(is_ground | is_backdrop))[labels].view(np.uint8), cv2.MORPH_OPEN, _SEAL).view(bool)
    return thing if thing.any() and (~calm[thing]).mean() > _PHOTO else ~is_ground[labels]


def _colour_density(image: Pixels, sample: Mask) -> np.ndarray:
    """Return how common each pixel's colour is among the sampled pixels, with neighbouring colours counting too."""
    from skimage.filters import gaussian

    counts = cv2.calcHist([image], [0, 1, 2], sample.view(np.uint8), [_LEVELS] * 3, [0, 256] * 3)
    density = gaussian(counts.reshape((_LEVELS,) * 3) / counts.sum(), sigma=0.7)
    return density[tuple(np.moveaxis(image // (256 // _LEVELS), 2, 0))]
