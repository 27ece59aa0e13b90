"""The pictures in a draft. Each is decoded here and embedded afresh, so resvg never sees a draft's bytes or names."""

import base64
import io
import math
from functools import lru_cache
from typing import Protocol

from PIL import Image, ImageOps

from ...errors import InputError
from ...images import opened
from ...limits import MOST_PIXELS
from ..document import Bitmap

_FORMATS = ("PNG", "JPEG", "GIF", "TIFF", "WEBP", "BMP")


class PictureError(ValueError):
    """A picture cannot be drawn. The message says why."""


def data_uri(image: Image.Image, *, compact: bool) -> str:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=6 if compact else 0)
    return f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"


def _present(bitmap: Bitmap | None) -> Bitmap:
    if bitmap is None:
        raise PictureError("its image is missing from the file")
    return bitmap


class ImageSource(Protocol):
    def size(self, bitmap: Bitmap | None) -> tuple[int, int]: ...
    def uri(self, bitmap: Bitmap | None, shown: tuple[float, float], *, compact: bool) -> str: ...


class Images:
    def __init__(self) -> None:
        self._sizes: dict[Bitmap, tuple[int, int]] = {}
        self._decoded = lru_cache(maxsize=2)(self._decode)
        self._encoded = lru_cache(maxsize=64)(self._encode)

    def picture(self, bitmap: Bitmap | None) -> Image.Image:
        return self._decoded(_present(bitmap))

    def size(self, bitmap: Bitmap | None) -> tuple[int, int]:
        source = _present(bitmap)
        if source not in self._sizes:
            self._sizes[source] = self._decoded(source).size
        return self._sizes[source]

    def uri(self, bitmap: Bitmap | None, shown: tuple[float, float], *, compact: bool) -> str:
        """Return the picture with no more pixels than are `shown`: resvg would shrink it without smoothing."""
        width, height = (max(min(math.ceil(a - 1e-3), b), 1) for a, b in zip(shown, self.size(bitmap), strict=True))
        return self._encoded(_present(bitmap), (width, height), compact)

    def _decode(self, source: Bitmap) -> Image.Image:
        try:
            image = opened(source.read(), _FORMATS)
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, where it must be scaled
                return image.convert("I").point(lambda value: value / 257).convert("RGB")
            return image.convert("RGBA" if image.has_transparency_data else "RGB")
        except Image.DecompressionBombError as error:
            raise PictureError(f"its image has more than {MOST_PIXELS:,} pixels") from error
        except (InputError, OSError, SyntaxError, ValueError) as error:
            raise PictureError("its image is a PDF, damaged or of an unknown format") from error

    def _encode(self, source: Bitmap, size: tuple[int, int], compact: bool) -> str:
        image = self._decoded(source).resize(size, Image.Resampling.BICUBIC, reducing_gap=3)
        return data_uri(image, compact=compact)
