"""Complex backgrounds: a foreground mask whose edge follows the colours, by a dense conditional random field."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ...boxes import Box
from ...errors import SetupError
from ...images import Pixels, checked_image
from .ground import Mask

_LEVELS = 16  # per channel, in the colour histograms


def refine_mask(image: Pixels, probability: ArrayLike, *, iterations: int = 5) -> Mask:
    """Return the foreground of an RGB image, given each pixel's rough probability of it as (height, width), 0 to 1.

    Needs the `crf` extra.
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
    """Return a mask, of the image's size, of the object in a box. Needs the `crf` extra.

    Colours that are commoner in the box than around it start as foreground, and the CRF settles the edge.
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
    within, without = _colour_density(view, inside), _colour_density(view, around)
    # The box holds ground as well, so a colour that is as common outside it is evidence against.
    chance = np.where(inside, np.clip(1 - without / (within + 1e-9), 0.15, 0.9), 0)
    mask[window] = refine_mask(view, chance, iterations=iterations) & inside
    return mask


def _colour_density(image: Pixels, sample: Mask) -> np.ndarray:
    """Return how common each pixel's colour is among the sampled pixels, with neighbouring colours counting too."""
    from skimage.filters import gaussian

    counts = cv2.calcHist([image], [0, 1, 2], sample.view(np.uint8), [_LEVELS] * 3, [0, 256] * 3)
    density = gaussian(counts.reshape((_LEVELS,) * 3) / counts.sum(), sigma=0.7)
    return density[tuple(np.moveaxis(image // (256 // _LEVELS), 2, 0))]
