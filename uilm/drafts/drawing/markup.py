"""SVG's spelling of numbers, colours and transforms. No text from a draft ever goes into the markup."""

from functools import lru_cache

from ...boxes import Box
from ..document import Colour, Matrix, Outline

FARTHEST = 1e6  # from a board's origin; far beyond this, resvg overflows and ends the process


def number(value: float, digits: int = 3) -> str:
    if not -10 * FARTHEST < value < 10 * FARTHEST:
        raise ValueError("a number is out of range")
    # The nudge keeps rounding errors from tipping the ties that binary fractions such as 0.0625 make.
    return f"{value + 1e-9:.{digits}f}".rstrip("0").rstrip(".")


def numbers(*values: float, digits: int = 3) -> str:
    return " ".join([number(value, digits) for value in values])


def transform(matrix: Matrix, attribute: str = "transform") -> str:
    linear, shift = numbers(*matrix[:4], digits=6), numbers(*matrix[4:])
    if linear != "1 0 0 1":
        return f' {attribute}="matrix({linear} {shift})"'
    return "" if shift == "0 0" else f' {attribute}="translate({shift})"'


def element(outline: Outline, matrix: Matrix, attributes: str = "", rule: str = "fill-rule") -> str:
    winding = f' {rule}="evenodd"' if outline.even_odd and rule else ""
    return f'<path d="{_path_data(outline)}"{transform(matrix)}{winding}{attributes}/>'


@lru_cache(maxsize=8192)
def _path_data(outline: Outline) -> str:
    return "".join([letter + numbers(*values) for letter, values in outline.commands])


def area(box: Box) -> str:
    x0, y0, x1, y1 = box
    return f' x="{number(x0)}" y="{number(y0)}" width="{number(x1 - x0)}" height="{number(y1 - y0)}"'


def tinted(colour: Colour, tint: Colour | None) -> Colour:
    return (*tint[:3], tint[3] * colour[3]) if tint else colour


def coloured(attribute: str, colour: Colour) -> str:
    """Return an attribute such as `fill` or `stop-color`, and its opacity if it has any."""
    red, green, blue, alpha = colour
    code = f' {attribute}="#{round(red * 255):02x}{round(green * 255):02x}{round(blue * 255):02x}"'
    return code if alpha >= 1 else f'{code} {attribute.removesuffix("-color")}-opacity="{number(alpha)}"'


def recolouring(colour: Colour) -> str:
    """Return the filter step that paints everything in one colour and keeps its transparency."""
    red, green, blue, alpha = colour
    return (
        f'<feColorMatrix values="{numbers(0, 0, 0, 0, red, 0, 0, 0, 0, green, 0, 0, 0, 0, blue, 0, 0, 0, alpha, 0)}"/>'
    )


class Definitions:
    """The `<defs>` of one picture. Equal definitions share an id."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str, str], str] = {}

    def add(self, tag: str, attributes: str, content: str = "") -> str:
        return self._ids.setdefault((tag, attributes, content), f"d{len(self._ids)}")

    def __str__(self) -> str:
        parts = [f'<{tag} id="{name}"{head}>{content}</{tag}>' for (tag, head, content), name in self._ids.items()]
        return f"<defs>{''.join(parts)}</defs>" if parts else ""
