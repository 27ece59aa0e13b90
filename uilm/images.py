"""Screenshots in and pictures out. In memory an image is (height, width, 3) RGB `uint8`."""

import io
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from .errors import InputError, SetupError
from .files import StrPath, read_input
from .limits import LONGEST_SIDE, MOST_PIXELS

Pixels = NDArray[np.uint8]

_HEIC_SUFFIXES = (".heic", ".heif")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff", *_HEIC_SUFFIXES)
_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_SWATCHES = np.array([[(200, 40, 40), (40, 200, 40), (40, 40, 200), (32, 32, 32), (128, 128, 128)]], np.uint8)
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")


def read_image(path: StrPath) -> Pixels:
    """Read a picture as it is meant to be seen: upright, in sRGB, over white.

    Parameters
    ----------
    path : str or path
        A PNG, JPEG, WebP, AVIF, GIF, BMP or TIFF file, or with the `heic` extra a `.heic` or `.heif` file.
        Of several frames or pages, the first is read.

    Returns
    -------
    ndarray
        (height, width, 3) RGB `uint8`.

    Examples
    --------
    >>> read_image("examples/screenshot.png").shape
    (1520, 750, 3)
    """
    data = read_input(path)
    try:
        with opened(data, _formats_for(data, path)) as stored:
            if max(stored.size) > LONGEST_SIDE:
                raise InputError(f"a side of the image is over {LONGEST_SIDE:,} pixels", "Split it", path)
            return _as_seen(stored, path)
    except UnidentifiedImageError as error:
        if data[4:12] in _HEIC_BRANDS and Path(path).suffix.lower() not in _HEIC_SUFFIXES:
            raise InputError("this is a HEIC image under another name", "End its name in .heic", path) from error
        cause = "this is not a PNG, JPEG, WebP, AVIF, GIF, BMP, TIFF or HEIC image"
        raise InputError(cause, "Save it as one of those", path) from error
    except Image.DecompressionBombError as error:
        raise InputError(
            f"the image has more than {MOST_PIXELS:,} pixels", "Scale it down or split it", path
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"the image is damaged ({cause})", "Save or download it again", path) from error


def _formats_for(data: bytes, path: StrPath) -> tuple[str, ...]:
    """The HEIC decoder has had many security faults, so only a file that is named and begins like one reaches it."""
    if Path(path).suffix.lower() not in _HEIC_SUFFIXES or data[4:8] != b"ftyp":
        return _FORMATS
    try:
        import pillow_heif
    except ImportError as error:
        remedy = 'Run `pip install ".[heic]"` in a checkout, or save it as PNG'
        raise SetupError("HEIC images need the `heic` extra", remedy, path) from error
    pillow_heif.register_heif_opener()
    return ("HEIF", *_FORMATS)


def opened(data: bytes, formats: tuple[str, ...]) -> Image.Image:
    """Read a picture's header. Raises `Image.DecompressionBombError` if it has too many pixels to decode."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(data), formats=formats)
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    return image


def checked_image(image: Pixels | Image.Image) -> Pixels:
    """Return the pixels of an array or a PIL image in one block of memory. An array must be RGB `uint8`."""
    array = _as_seen(image) if isinstance(image, Image.Image) else np.asarray(image)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] != 3 or not array.size:
        cause = f"an image must be (height, width, 3) uint8, not {array.shape} {array.dtype}"
        raise InputError(cause, "Convert it to RGB, or load it with uilm.images.read_image")
    return np.ascontiguousarray(array)


def checked_mask(mask: ArrayLike, image: Pixels) -> NDArray[np.bool_]:
    """Return a mask of an image's size as booleans. All that is not 0 is set, as in OpenCV's `uint8` masks."""
    flags = np.asarray(mask) != 0
    if np.shape(flags) != image.shape[:2]:
        cause = f"a mask must be {image.shape[:2]} like its image, not {np.shape(flags)}"
        raise InputError(cause, "Give one value for each pixel")
    return flags


def crop(image: np.ndarray, box: Iterable[float]) -> np.ndarray:
    """Return a view of the pixels in a box, rounded to whole ones and cut at the image's edge."""
    x0, y0, x1, y1 = (max(round(side), 0) for side in box)
    return image[y0:y1, x0:x1]


def encode_png(image: Pixels) -> bytes:
    """Return a grey, RGB or RGBA array as the bytes of a PNG file."""
    buffer = io.BytesIO()
    Image.fromarray(image).save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def _as_seen(image: Image.Image, path: StrPath | None = None) -> Pixels:
    if image.mode in ("I", "F"):
        raise InputError("its 32-bit or signed samples have no fixed range", "Save it with 8 or 16 bits", path)
    image = in_srgb(image)
    if image.mode == "RGBA":
        image = Image.composite(image.convert("RGB"), Image.new("RGB", image.size, "white"), image)
    return np.array(image)


def in_srgb(image: Image.Image) -> Image.Image:
    """Return a stored picture upright and in sRGB: as RGBA if it has any transparency, and otherwise as RGB."""
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, where it must be scaled
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data and image.mode not in ("RGBA", "LA"):
        image = image.convert("LA" if image.mode == "L" else "RGBA")
    if image.mode not in ("L", "LA", "CMYK", "RGB", "RGBA"):
        image = image.convert("RGB")
    mode = "RGBA" if image.mode.endswith("A") else "RGB"
    if profile and (conversion := _conversion(profile, image.mode.removesuffix("A"))):
        converted = conversion.apply(image.convert(conversion.input_mode))
        if mode == "RGBA":
            converted.putalpha(image.getchannel("A"))
        image = converted
    image.info = {}  # or the profile would be saved with pixels that it no longer describes
    return image if image.mode == mode else image.convert(mode)  # converting would copy it even then


@lru_cache(maxsize=16)
def _conversion(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Return nothing for a profile that is sRGB's own, or broken: viewers show such a file as it is."""
    with suppress(ImageCms.PyCMSError, OSError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        conversion = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
        if mode != "RGB" or abs(np.asarray(conversion.apply(Image.fromarray(_SWATCHES)), int) - _SWATCHES).max() > 1:
            return conversion
    return None
