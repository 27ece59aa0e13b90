"""Making the renderer's SVG fit to be pasted into a page. It holds no text of the user's, so patterns can edit it."""

import re

from PIL import Image

from ...drafts.drawing.images import data_uri
from ...drafts.drawing.markup import number

_REFERENCE = re.compile(r'(?<= id=")|(?<=url\(#)|(?<=href="#)')
_PAINT = re.compile(r' (fill|stroke)="(#[0-9a-f]{6})"')
_MASK = re.compile(r"<mask\b.*?</mask>")
_OWN_COLOURS = re.compile(r"<(?:\w+Gradient|image|pattern|filter)\b")


def with_own_ids(svg: str, digest: str) -> str:
    return _REFERENCE.sub(f"a{digest[:8]}-", svg)


def svg_around(image: Image.Image, size: tuple[float, float]) -> bytes:
    """Return an SVG file, of this size, that shows pixels."""
    width, height = map(number, size)
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
    picture = (
        f'<image width="{width}" height="{height}" preserveAspectRatio="none" href="{data_uri(image, compact=True)}"/>'
    )
    return f"{head}{picture}</svg>\n".encode()


def in_current_colour(svg: str) -> str:
    """Draw a graphic of one colour in `currentColor`. Any CSS rule for `color` outranks the attribute that sets it."""
    colours = {colour for _, colour in _PAINT.findall(_MASK.sub("", svg))}
    if len(colours) != 1 or _OWN_COLOURS.search(svg):
        return svg
    pieces = re.split(f"({_MASK.pattern})", svg)
    pieces[::2] = [_PAINT.sub(r' \1="currentColor"', piece) for piece in pieces[::2]]
    return "".join(pieces).replace(">", f' color="{colours.pop()}">', 1)
