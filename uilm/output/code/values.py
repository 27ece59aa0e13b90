"""CSS's spelling of lengths, colours and strings."""

from collections.abc import Sequence

from ...structure import Colour

Declarations = dict[str, str]


def number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0.0:.{digits}f}".rstrip("0").removesuffix(".")


def px(value: float) -> str:
    return "0" if (text := number(value)) == "0" else f"{text}px"


def percent(share: float) -> str:
    return f"{number(100 * share, 1)}%"


def shorthand(values: Sequence[str]) -> str:
    """Return four sides or corners in their shortest form."""
    top, right, bottom, left = values
    return " ".join(values[: 4 if left != right else 3 if bottom != top else 2 if right != top else 1])


def colour(rgb: Colour, alpha: float = 1) -> str:
    if alpha >= 1:
        return "#{:02x}{:02x}{:02x}".format(*rgb)
    return "rgb({} {} {} / {})".format(*rgb, percent(alpha))


def quoted(text: str) -> str:
    """Return a string in which nothing of the user's can end it, or the rule, or be read as a URL."""
    return '"{}"'.format("".join(c if c.isalnum() or c in " -." else f"\\{ord(c):06x}" for c in text))
