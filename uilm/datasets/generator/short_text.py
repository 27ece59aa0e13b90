"""Text that is as small and as lonely as an icon, and the counts that icons lean against."""

import string

from . import words
from .canvas import CENTRE, Canvas
from .graphics import icon
from .theme import WHITE


def counted_icon(canvas: Canvas, x: float, y: float, colour: str, *, ends: bool = False) -> float:
    """Add an icon with a count close behind it, from `x` on or ending there. Returns its width."""
    rng, count = canvas.rng, words.count(canvas.rng)
    size, letters, gap = rng.uniform(11, 19), rng.uniform(10, 13), rng.uniform(-0.5, 4)
    width = size + gap + words.em_width(count) * letters
    x -= width * ends
    ink = "#f5412f" if canvas.chance(0.12) else colour
    icon(canvas, x + size / 2, y, size, rng.choice(["like", "like", "like", "common"]), ink)
    canvas.write(count, x + size + gap, y, letters, colour)
    return width


def count_on_photo(canvas: Canvas, x: float, y: float, *, ends: bool) -> None:
    """Add a white icon and its count, bare or on a translucent pill."""
    with canvas.group("views", needed=True):
        width = counted_icon(canvas, x, y, WHITE, ends=ends)
        if canvas.chance(0.6):
            shade = f"#{canvas.rng.choice(['000000', '000000', '606060'])}{canvas.rng.randint(70, 170):02x}"
            canvas.plate((x - width * ends - 5, y - 9, width + 10, 18), shade, canvas.rng.choice([3, 9]), behind=True)


def word_tabs(canvas: Canvas, x: float, y: float, width: float) -> float:
    """One short word for each tab. The current one is coloured, bold or underlined."""
    rng, size = canvas.rng, canvas.rng.uniform(13, 19)
    ems = rng.choice([2, 2, 3]) if canvas.theme.script != "en" else rng.uniform(2, 4)
    step = size * ems + rng.uniform(16, 46)
    count = max(min(rng.randint(2, 8), int(width / step)), 1)
    x, current = x + (width - count * step) * rng.choice([0, 0.5, 0.5]), rng.randrange(count)
    with canvas.group("tabs"):
        for at in range(count):
            middle, word = x + (at + 0.5) * step, words.phrase(rng, canvas.theme.script, ems)
            if at != current:
                canvas.write(word, middle, y + 18, size, canvas.tone(0.6), align=CENTRE)
                continue
            ink, face = rng.choice([canvas.accent, canvas.tone(1)]), rng.choice([canvas.theme.bold, ""])
            used = canvas.write(word, middle, y + 18, size * rng.choice([1, 1, 1.2]), ink, face=face, align=CENTRE)
            if canvas.chance(0.75):
                wide = used * rng.choice([0.4, 1, 1])
                frame = (middle - wide / 2, y + 20 + size * rng.uniform(0.6, 0.9), wide, rng.uniform(2, 3))
                canvas.plate(frame, canvas.accent, rng.choice([0, 2]), name="indicator")
    return y + 40


def pagination(canvas: Canvas, x: float, y: float, width: float) -> float:
    rng, side = canvas.rng, canvas.rng.uniform(24, 38)
    step, boxed, first = side + rng.choice([0, 6, 12]), canvas.chance(0.4), rng.choice([1, 1, 1, 7])
    count = max(min(rng.randint(5, 9), int(width / step)), 3)
    x, current, radius = x + (width - count * step) / 2, rng.randrange(1, count - 1), rng.choice([0, 3, side])
    with canvas.group("pagination"):
        for at in range(count):
            frame = (x + at * step, y + 4, side, side)
            if at in (0, count - 1):
                icon(canvas, frame[0] + side / 2, y + 4 + side / 2, side * 0.5, "next" if at else "back")
            else:
                _key(canvas, str(first + at - 1), frame, radius, chosen=at == current, boxed=boxed)
    return y + side + 8


def key_grid(canvas: Canvas, x: float, y: float, width: float) -> float:
    """A calendar, a number pad or a row of sizes."""
    rng, first = canvas.rng, canvas.rng.choice([1, 1, 8, 15])
    days = [*"SMTWTFS", *map(str, range(first, first + 14))]
    columns, keys, side = rng.choice(
        [
            (7, days, 28),
            (3, [*"123456789", "*", "0", "#"], rng.uniform(36, 54)),
            (6, ["XS", "S", "M", "L", "XL", "XXL"], 32),
            (8, rng.sample(string.ascii_letters, 8), rng.uniform(24, 40)),
        ]
    )
    step, chosen, radius = width / columns, rng.randrange(len(keys) + 3), rng.choice([2, 6, 60])
    side, boxed = min(side, step - 2), columns != 7 and canvas.chance(0.3)
    with canvas.group("keys"):
        for at, key in enumerate(keys):
            frame = (x + (at % columns + 0.5) * step - side / 2, y + 4 + at // columns * (side + 6), side, side)
            _key(canvas, key, frame, radius, chosen=at == chosen, boxed=boxed)
    return frame[1] + side + 6


def _key(
    canvas: Canvas, text: str, frame: tuple[float, float, float, float], radius: float, *, chosen: bool, boxed: bool
) -> None:
    x, y, side, _ = frame
    if chosen or boxed:
        canvas.plate(frame, canvas.accent if chosen else None, radius, edge=None if chosen else canvas.tone(0.2))
    with canvas.on(canvas.accent if chosen else canvas.ground):
        canvas.write(text, x + side / 2, y + side / 2, side * 0.48, align=CENTRE)
