"""What a font's PostScript name tells of it."""

import re
from collections.abc import Iterable

_WEIGHTS = (
    ("thin|hairline", 100),
    ("(extra|ultra)light", 200),
    ("light", 300),
    ("medium", 500),
    ("semibold|demi", 600),
    ("(extra|ultra)bold|heavy", 800),
    ("black", 900),
    ("bold", 700),
)
_CLASSES = {
    "monospace": "mono(?!type)|courier|menlo|monaco|consol|code",
    "serif": "(?<!sans)serif|slab|times|georgia|garamond|baskerville|palatino|didot|bodoni|merriweather|playfair|^lora",
    "arial": "helvetica|arial",
}
_WORD_START = re.compile(r"(?<=[a-z])(?<!Ping)(?<!Ya)(?<!Deja)(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=^SF)(?=UI)")


def font_key(name: str) -> str:
    return re.sub(r"[\W_]|regular", "", name.lower())


def weight_of(name: str, axes: Iterable[tuple[str, float]] = ()) -> float:
    key = font_key(name)
    return dict(axes).get("wght") or next((weight for words, weight in _WEIGHTS if re.search(words, key)), 400)


def is_italic(name: str) -> bool:
    return bool(re.search("italic|oblique", font_key(name)) or name.endswith("It"))


def font_class(name: str) -> str:
    """Return `monospace`, `serif` or `arial` for a font that one of those can replace, and otherwise nothing."""
    key = font_key(name)
    return next((kind for kind, words in _CLASSES.items() if re.search(words, key)), "")


def family_of(name: str) -> str:
    """Return "Open Sans" for `OpenSans-Bold`."""
    return _WORD_START.sub(" ", re.sub("(PS)?(MT)?$", "", name.lstrip(".").partition("-")[0], count=1)) or name
