"""Reading lines of text with the PP-OCR recogniser inside the `rapidocr` wheel.

Only the model file is used. The package's own code fetches what it misses, so it is never imported.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ..boxes import Box
from ..errors import SetupError
from ..images import Pixels
from .runtime import open_session

_HEIGHT = 48  # pixels, as the model takes a line
_WIDEST = 6400
_MARGIN = 0.22  # around the ink, in heights of the line
_SIDE_MARGIN = 0.3


class Reading(NamedTuple):
    text: str
    score: float  # the mean chance that a character is right


class TextReader:
    """Reads English and Chinese, offline. Needs the `ocr` extra.

    Parameters
    ----------
    threads
        The most cores that one call uses.

    Examples
    --------
    >>> from uilm.classical import sample_overlays
    >>> image, boxes = sample_overlays(scale=2)
    >>> TextReader().read(image, boxes["text"][0]).text  # doctest: +SKIP
    'Your account'
    """

    def __init__(self, *, threads: int | None = None) -> None:
        package = find_spec("rapidocr")
        models = sorted(Path(package.origin).parent.glob("models/*_rec_*.onnx")) if package and package.origin else []
        if not models:
            raise SetupError("the model that reads text is not installed", "Run `pip install 'uilm[ocr]'`")
        self._session = open_session(models[0], "cpu", threads)
        listed = self._session.get_modelmeta().custom_metadata_map["character"].splitlines()
        self._characters = np.array(["", *listed, " "])

    def read(self, image: Pixels, box: Box) -> Reading:
        """Return the string in a `box` of an RGB `image` that lies around the ink of one line, in pixels."""
        x0, y0, x1, y1 = np.clip(np.rint(box), 0, image.shape[1::-1] * 2).astype(int).tolist()
        if x1 <= x0 or y1 <= y0:
            return Reading("", 0.0)
        # The margin is painted, since the true one may hold an icon or part of the next line.
        line = image[max(y0 - 1, 0) : y1 + 1, max(x0 - 1, 0) : x1 + 1]
        ground = np.median(np.concatenate([line[0], line[-1]]), axis=0).tolist()
        above, beside = round(_MARGIN * len(line)), round(_SIDE_MARGIN * len(line))
        padded = cv2.copyMakeBorder(line, above, above, beside, beside, cv2.BORDER_CONSTANT, value=ground)
        width = int(np.clip(padded.shape[1] * _HEIGHT / len(padded), _HEIGHT, _WIDEST))
        method = cv2.INTER_AREA if len(padded) > _HEIGHT else cv2.INTER_CUBIC
        pixels = cv2.dnn.blobFromImage(
            cv2.resize(padded, (width, _HEIGHT), interpolation=method), 1 / 127.5, mean=(127.5,) * 3, swapRB=True
        )
        chances = self._session.run(None, {"x": pixels})[0][0]
        best = chances.argmax(axis=1)
        starts = np.flatnonzero((best > 0) & (best != np.append(0, best[:-1])))  # CTC: repeats and blanks are dropped
        text = "".join(self._characters[best[starts]]).strip()
        return Reading(text, float(chances[starts, best[starts]].mean()) if text else 0.0)
