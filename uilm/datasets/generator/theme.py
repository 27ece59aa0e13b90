"""One imagined designer: colours, type, and habits of grouping and naming."""

import colorsys
from collections.abc import Sequence
from random import Random

WHITE, BLACK = "#ffffff", "#000000"
# Regular and bold faces. Those that are not installed are drawn with the renderer's stand-in.
_LATIN = [("Roboto-Regular", "Roboto-Medium"), ("Roboto-Regular", "Roboto-Bold"), ("Roboto-Light", "Roboto-Regular")]
_LATIN += [("Inter-Regular", "Inter-SemiBold"), ("Inter-Regular", "Inter-Bold"), ("OpenSans", "OpenSans-Semibold")]
_LATIN += [("Lato-Regular", "Lato-Bold"), ("LiberationSans", "LiberationSans-Bold")]
_LATIN += [("Quicksand-Medium", "Quicksand-Bold"), ("OpenSans", "LiberationSerif-Bold")]
_CHINESE = [("WenQuanYiMicroHei",) * 2, *[("NotoSansCJKsc-Regular", "NotoSansCJKsc-Bold")] * 2]
_FACES = {"en": _LATIN, "zh": _CHINESE, "ko": [("NanumBarunGothic", "NanumBarunGothicBold")]}
DISPLAY_FACES = ["Lato-Black", "LobsterTwo-BoldItalic", "RobotoCondensed-Bold", "LiberationSerif-Bold", "OpenSans-Bold"]


def hsv(hue: float, saturation: float, value: float) -> str:
    return "#" + bytes(round(255 * channel) for channel in colorsys.hsv_to_rgb(hue % 1, saturation, value)).hex()


def mixed(first: str, second: str, share: float) -> str:
    """Return `first` with `share` of `second` in it."""
    pairs = zip(bytes.fromhex(first[1:7]), bytes.fromhex(second[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:7])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def vivid(rng: Random) -> str:
    hue = rng.choice([rng.random(), rng.random(), rng.gauss(0.58, 0.05), rng.gauss(0.02, 0.06)])
    return hsv(hue, rng.uniform(0.5, 0.95), rng.uniform(0.6, 1))


class Theme:
    def __init__(self, rng: Random, families: Sequence[str]) -> None:
        self.accent = vivid(rng)
        self.dark = rng.random() < 0.18
        if self.dark:
            self.page = hsv(rng.uniform(0.5, 0.8), rng.choice([0, 0, 0.3, 0.5]), rng.uniform(0, 0.2))
            self.surface = mixed(self.page, WHITE, rng.uniform(0.05, 0.16))
        else:
            grey = hsv(rng.uniform(0.5, 0.7), rng.choice([0, 0.02, 0.04]), rng.uniform(0.89, 0.975))
            self.page = rng.choices([grey, WHITE, mixed(WHITE, self.accent, rng.uniform(0.06, 0.25))], [6, 4, 1])[0]
            self.surface = WHITE
        self.bar = rng.choices([self.surface, self.accent, self.page, mixed(self.accent, BLACK, 0.7)], [4, 4, 2, 1])[0]
        self.radius = rng.choice([0, 2, 2, 4, 6, 8, 8, 10, 12, 16, 20])
        self.margin = rng.choice([4, 6, 8, 8, 10, 12, 15, 16, 16, 20, 24])
        self.gap = rng.choice([2, 4, 6, 8, 8, 10, 10, 12, 16, 20])
        self.script = rng.choices(["en", "zh", "ko"], [6, 3, 1])[0]
        self.regular, self.bold = rng.choice(_FACES[self.script])
        self.text_size = rng.uniform(11.5, 16)
        self.counts_on_photos = rng.choice([0, 0, 0.2, 0.9])
        self.family = rng.choice(families) if families else ""

        self.grouping = rng.choice([0.1, 0.5, 0.8, 0.95, 1])  # how often a group is really made
        self.naming = rng.choice([0, 0.3, 0.7, 0.95])  # how often a name says something
        self.fragmenting = rng.choice([0.5, 0.8, 0.95])  # how often an icon stays in pieces
        self.symbols = rng.random() < 0.35
        self.bounds = rng.choice([0, 0, 0.2, 0.8])  # how often an icon has an unpainted square around it
        self.roomy_text = rng.random() < 0.4  # text frames are dragged wider than their words
        self.imports_svg = rng.random() < 0.4
