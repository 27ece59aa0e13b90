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
from ..sketch.archive import Archive
from ..sketch.records import Record

_FORMATS = ("PNG", "JPEG", "GIF", "TIFF", "WEBP", "BMP")


class PictureError(ValueError):
    """A picture cannot be drawn. The message says why."""


def data_uri(image: Image.Image, *, compact: bool) -> str:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=6 if compact else 0)
    return f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"


class ImageSource(Protocol):
    def size(self, reference: Record) -> tuple[int, int]: ...
    def uri(self, reference: Record, shown: tuple[float, float], *, compact: bool) -> str: ...


class Images:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._by_stem = {name.rpartition(".")[0]: name for name in sorted(archive.names)}
        self._sizes: dict[str | bytes, tuple[int, int]] = {}
        self._decoded = lru_cache(maxsize=2)(self._decode)
        self._encoded = lru_cache(maxsize=64)(self._encode)

    def picture(self, reference: Record) -> Image.Image:
        return self._decoded(self._source(reference))

    def size(self, reference: Record) -> tuple[int, int]:
        source = self._source(reference)
        if source not in self._sizes:
            self._sizes[source] = self._decoded(source).size
        return self._sizes[source]

    def uri(self, reference: Record, shown: tuple[float, float], *, compact: bool) -> str:
        """Return the picture with no more pixels than are `shown`: resvg would shrink it without smoothing."""
        width, height = (max(min(math.ceil(a - 1e-3), b), 1) for a, b in zip(shown, self.size(reference), strict=True))
        return self._encoded(self._source(reference), (width, height), compact)

    def _source(self, reference: Record) -> str | bytes:
        if not reference:
            raise PictureError("its image is missing from the file")
        if inline := reference.get("data"):
            return base64.b64decode(inline["_data"])
        name = str(reference.get("_ref"))
        if (member := name if name in self._archive.names else self._by_stem.get(name)) is None:
            raise PictureError("its image is missing from the file")
        return member

    def _decode(self, source: str | bytes) -> Image.Image:
        try:
            data = self._archive.read(source) if isinstance(source, str) else source
            image = opened(data, _FORMATS)
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, where it must be scaled
                return image.convert("I").point(lambda value: value / 257).convert("RGB")
            return image.convert("RGBA" if image.has_transparency_data else "RGB")
        except Image.DecompressionBombError as error:
            raise PictureError(f"its image has more than {MOST_PIXELS:,} pixels") from error
        except (InputError, OSError, SyntaxError, ValueError) as error:
            raise PictureError("its image is a PDF, damaged or of an unknown format") from error

    def _encode(self, source: str | bytes, size: tuple[int, int], compact: bool) -> str:
        image = self._decoded(source).resize(size, Image.Resampling.BICUBIC, reducing_gap=3)
        return data_uri(image, compact=compact)
