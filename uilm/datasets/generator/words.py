"""Filler text in three scripts, and the names that Sketch gives new layers."""

from random import Random

_VOCABULARY = (
    "about account add address all and app back best book buy by cancel cart category change chat city close coffee "
    "collection comments confirm contact continue daily date deals delivery design details discover done download "
    "edit email events explore family fashion favourites feed filter find follow food for free friends from gift go "
    "guide health help history home hotel how in inbox invite is join language last learn library like list live "
    "location login map market menu message mobile more movies music my name near new news next notifications now of "
    "offers on open order or overview password pay people phone photos plan popular price privacy profile quick read "
    "recent reviews sale save search see send service settings share shop sign skip sports start store stories style "
    "summer support team terms the this time to today top travel trending up update video view wallet watch weekly "
    "welcome what with work world you your OK Q&A I a"
)
_WORDS = _VOCABULARY.split()
_DEFAULT_NAMES = {
    "group": ("Group", "编组"),
    "rectangle": ("Rectangle", "矩形"),
    "oval": ("Oval", "椭圆形"),
    "shapePath": ("Path", "路径"),
    "shapeGroup": ("Combined Shape", "形状结合"),
    "bitmap": ("Bitmap", "位图"),
}


def phrase(rng: Random, script: str, ems: float) -> str:
    """Return one line that is at most about `ems` font sizes wide."""
    if script != "en" and rng.random() < 0.88:
        # The first rows of GB 2312 and KS X 1001 hold the everyday characters.
        codec, last = ("gb2312", 0xD6) if script == "zh" else ("euc_kr", 0xC8)
        codes = (bytes([rng.randint(0xB0, last), rng.randint(0xA1, 0xFE)]) for _ in range(max(int(ems), 1)))
        spacing = 0.25 if script == "ko" else 0.04
        return "".join(
            " " if 1 < at < ems - 2 and rng.random() < spacing else c.decode(codec) for at, c in enumerate(codes)
        )
    line = rng.choice([word for word in rng.sample(_WORDS, 12) if len(word) <= ems * 1.9] or ["go"])
    while em_width(longer := f"{line} {rng.choice(_WORDS)}") <= ems:
        line = longer
    return rng.choices([line.capitalize(), line.title(), line[: max(int(ems * 1.5), 2)].upper()], [6, 3, 1])[0]


def figure(rng: Random) -> str:
    whole = rng.randint(0, 10 ** rng.randint(1, 4))
    time = f"{rng.randint(1, 12)}:{rng.randint(0, 59):02}"
    return rng.choice(
        [str(whole), str(whole % 10), f"{whole % 100}%", f"{whole % 50 / 10}", f"({whole})", time, f"+{whole}"]
    )


def count(rng: Random) -> str:
    return rng.choice([str(rng.randint(0, 9)), str(rng.randint(10, 999)), f"{rng.randint(10, 99) / 10}k"])


def price(rng: Random, script: str) -> str:
    whole = rng.randint(1, 10 ** rng.randint(1, 3))
    return {"en": f"${whole}{rng.choice(['', '.99', '.00'])}", "zh": f"¥{whole}", "ko": f"{whole},000원"}[script]


def em_width(line: str) -> float:
    return sum(1 if ord(c) > 0x2E00 else 0.28 if c in " ilt.,:I" else 0.66 if c.isupper() else 0.55 for c in line)


def default_name(rng: Random, sketch_class: str, script: str) -> str:
    english, chinese = _DEFAULT_NAMES.get(sketch_class, ("Layer", "图层"))
    name, copy = (chinese, "备份") if script == "zh" else (english, " Copy")
    return name + rng.choice(["", "", f" {rng.randint(2, 30)}", copy, f"{copy} {rng.randint(2, 9)}"])
