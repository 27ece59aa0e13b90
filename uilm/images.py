"""Screenshots in and pictures out. In memory an image is (height, width, 3) RGB `uint8`."""

import io
import warnings
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from .errors import InputError
from .files import StrPath, read_input
from .limits import LONGEST_SIDE, MOST_PIXELS

Pixels = NDArray[np.uint8]

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif")
_FORMATS = ("PNG", "JPEG", "WEBP", "HEIF")


def read_image(path: StrPath) -> Pixels:
    """Read a PNG, JPEG, WebP or HEIC file as it is meant to be seen: upright, in sRGB, over white."""
    data = read_input(path)
    pi_heif.register_heif_opener()
    try:
        with opened(data, _FORMATS) as stored:
            if max(stored.size) > LONGEST_SIDE:
                raise InputError(f"a side of the image is over {LONGEST_SIDE:,} pixels", "Split it", path)
            return _as_seen(ImageOps.exif_transpose(stored))
    except UnidentifiedImageError as error:
        raise InputError("this is not a PNG, JPEG, WebP or HEIC image", "Save it as one of those", path) from error
    except Image.DecompressionBombError as error:
        raise InputError(
            f"the image has more than {MOST_PIXELS:,} pixels", "Scale it down or split it", path
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"the image is damaged ({cause})", "Save or download it again", path) from error


def opened(data: bytes, formats: tuple[str, ...]) -> Image.Image:
    """Read a picture's header. Raises `Image.DecompressionBombError` if it has too many pixels to decode."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(data), formats=formats)
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    return image


def checked_image(image: Pixels) -> Pixels:
    """Return the image in one block of memory, having refused any array that is not RGB `uint8`."""
    array = np.asarray(image)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] != 3 or not array.size:
        cause = f"an image must be (height, width, 3) uint8, not {array.shape} {array.dtype}"
        raise InputError(cause, "Convert it to RGB, or load it with uilm.images.read_image")
    return np.ascontiguousarray(array)


def crop(image: np.ndarray, box: Iterable[float]) -> np.ndarray:
    """Return a view of the pixels in a box, rounded to whole ones and cut at the image's edge."""
    x0, y0, x1, y1 = (max(round(side), 0) for side in box)
    return image[y0:y1, x0:x1]


def encode_png(image: Pixels) -> bytes:
    """Return a grey, RGB or RGBA array as the bytes of a PNG file."""
    buffer = io.BytesIO()
    Image.fromarray(image).save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def _as_seen(image: Image.Image) -> Pixels:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, where it must be scaled
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    alpha = None
    if image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
    if image.mode not in ("L", "CMYK"):
        image = image.convert("RGB")
    if profile:
        with suppress(ImageCms.PyCMSError):  # viewers also show a file whose profile is broken
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    image = image.convert("RGB")
    if alpha:
        image = Image.composite(image, Image.new("RGB", image.size, "white"), alpha)
    return np.array(image)
