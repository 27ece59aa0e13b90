"""Larger graphics: illustrations, device mock-ups, logos, ornaments and decorated backgrounds."""

from dataclasses import replace
from random import Random

import numpy as np

from ...drafts.sketch.records import Frame
from .canvas import Canvas
from .drawing import INK, Drawing, Part, disc, outlined, slab, stroke, through
from .glyphs import star
from .graphics import icon, pick, place
from .scenes import as_object, scene
from .theme import BLACK, DISPLAY_FACES, WHITE, mixed, vivid
from .words import phrase


def _blob(rng: Random, x: float, y: float, radius: float, fill: str) -> Part:
    angles = np.linspace(0, 2 * np.pi, rng.randint(5, 8), endpoint=False) + rng.random()
    reach = radius * np.array([rng.uniform(0.72, 1) for _ in angles])
    return Part((through(np.column_stack([x + reach * np.cos(angles), y + reach * np.sin(angles)]), smooth=1),), fill)


def _confetti(rng: Random, x: float, y: float, size: float, colour: str) -> Part:
    ring, zigzag = outlined(disc(x, y, size, None), size / 3, colour), [(x - size, y), (x, y - size), (x + size, y)]
    return rng.choice(
        [disc(x, y, size, colour), star(x, y, size * 1.5, colour, 4), ring, stroke(zigzag, size / 2, colour)]
    )


def _mock_up(rng: Random, x: float, y: float, width: float, height: float, hue: str) -> list[Part]:
    shell, pale = rng.choice([mixed(hue, BLACK, 0.7), hue, "#c9ced8"]), mixed(WHITE, hue, 0.25)
    parts = [slab(x, y, width, height, shell, rng.uniform(1, 6)), slab(x + 2, y + 6, width - 4, height - 9, WHITE, 1)]
    parts += [disc(x + 5 + 3.5 * at, y + 3, 1, pale) for at in range(rng.choice([0, 1, 3]))]
    for row in np.arange(y + 10, y + height - 10, rng.uniform(7, 13)).tolist():
        parts += [disc(x + 8, row + 2, 2.5, rng.choice([hue, pale]))]
        parts += [slab(x + 13, row + 0.5, (width - 19) * rng.uniform(0.4, 1), 3, pale, 1.5)]
    if width > height:
        parts.append(slab(x - 5, y + height, width + 10, 3, mixed(shell, WHITE, 0.4), 1.5))
    return parts


def illustration(canvas: Canvas, frame: Frame) -> None:
    rng, hue = canvas.rng, canvas.rng.choice([canvas.theme.accent, vivid(canvas.rng)])
    width, pale = 100 * frame[2] / frame[3], mixed(canvas.ground, hue, rng.uniform(0.15, 0.4))
    middle = width / 2
    backdrops = [
        [_blob(rng, middle, 50, 52, pale)],
        [disc(middle, 50, 48, pale)],
        [disc(middle, 92, 42, pale, 0.12)],
        [],
    ]
    parts = rng.choice(backdrops)
    if canvas.chance(0.3):
        place(canvas, Drawing("scene", scene(canvas, width, hue), (width, 100)), frame, hue, "art")
        return
    if canvas.chance(0.4):
        wide, high = rng.choice([(min(width - 14, 110), 66), (46, 90), (60, 76)])
        parts += _mock_up(rng, middle - wide / 2, 48 - high / 2, wide, high, hue)
    else:
        parts += pick(canvas, "colour").fitted(middle - 42, 8, 84, 84).parts
    for number, side in enumerate(rng.sample([-1, 1], rng.randint(0, 2))):
        size = rng.uniform(28, 50)
        x = middle + side * min(middle - size / 2, 42) - size / 2
        top = 96 - size - rng.choice([0, 0, 40])
        parts += as_object(pick(canvas, "colour").fitted(x, top, size, size).parts, number)
    for _ in range(rng.choice([0, 0, 3, 7])):
        parts.append(_confetti(rng, middle + rng.uniform(-46, 46), rng.uniform(4, 60), rng.uniform(1.2, 3), hue))
    if canvas.chance(0.3):
        parts = [
            replace(part, fill=mixed(part.fill, hue, 0.6)) if part.fill and part.fill != INK else part for part in parts
        ]
    name = rng.choice(["illustration", "hero image", "artwork", "empty state"])
    place(canvas, Drawing(name, parts, (width, 100)), frame, hue, "art")


def ornament(canvas: Canvas, x: float, y: float, size: float) -> None:
    """Add a medal or a rosette, centred on (x, y)."""
    rng, hue = canvas.rng, canvas.rng.choice(["#f5b324", "#f0533c", canvas.theme.accent])
    tails = [[(12 + side * 2, 14), (12 + side * 7, 12), (12 + side * 9, 23), (12 + side * 5, 21)] for side in (-1, 1)]
    parts = [Part((through(tail),), mixed(hue, BLACK, 0.25)) for tail in tails if size > 24]
    parts += [star(12, 10, 10, hue, rng.randint(8, 16), 0.85), disc(12, 10, 6.5, mixed(hue, WHITE, 0.4))]
    parts.append(star(12, 10, 4.5, WHITE))
    place(canvas, Drawing("badge", parts, (24, 24)), (x - size / 2, y - size / 2, size, size), kind="art")


def logo(canvas: Canvas, x: float, y: float, height: float) -> float:
    """Add a word mark of outlined letters, or a sign beside live text, from `x` on. Returns its width."""
    wordmark = canvas.studio.icons.pick(canvas.rng, "wordmark")
    if wordmark and canvas.chance(0.65):
        width = min(height * wordmark.size[0] / wordmark.size[1], height * 5)
        if canvas.tone(1) == WHITE or canvas.chance(0.3):
            plain = [replace(part, fill=canvas.tone(0.95)) for part in wordmark.parts if part.fill != WHITE]
            wordmark = replace(wordmark, parts=plain or wordmark.parts)
        place(canvas, replace(wordmark, name="logo"), (x, y - height / 2, width, height), kind="art")
        return width
    with canvas.group("brand"):
        icon(canvas, x + height / 2, y, height, "logo")
        name, face = phrase(canvas.rng, "en", 4), canvas.rng.choice(DISPLAY_FACES)
        return height + 8 + canvas.write(name, x + height + 8, y, height * 0.75, face=face)


def background(canvas: Canvas, frame: Frame, plate: str | None = None) -> None:
    """Decorate a frame with waves, blobs, shards, stripes or a pattern, in tones close to the ground.

    `plate` is the id of the plain layer under it, which may be merged with it or not.
    """
    rng, (x, y, width, height) = canvas.rng, frame
    hue = rng.choice([canvas.accent, canvas.tone(0.7), vivid(rng)])
    shades = [mixed(canvas.ground, hue, rng.uniform(0.12, 0.45)) for _ in range(rng.randint(2, 4))]
    style, parts = (
        rng.choice(["waves", "waves", "slants", "blobs", "rings", "pattern", "stripes", "corners", "shards"]),
        [],
    )
    if style in ("waves", "slants"):
        edge = rng.choice([0, height])
        for number, shade in enumerate(shades):
            depth, xs = (
                0.85 - 0.6 * number / len(shades),
                np.linspace(0, width, rng.randint(3, 5) if style == "waves" else 2),
            )
            crest = through(
                [(at, abs(edge - height * depth * rng.uniform(0.5, 1.1))) for at in xs], closed=False, smooth=1
            )
            nodes = np.concatenate([crest.nodes, through([(width, edge), (0, edge)]).nodes])
            parts.append(Part((replace(crest, nodes=nodes, closed=True),), shade, opacity=rng.choice([0.6, 1])))
    elif style == "corners":
        # Where the frame ends with the board, the shapes run off it.
        reach = min(width, height) * rng.uniform(0.2, 0.45)
        left, right = (0 if x < 1 else reach), width - (0 if x + width > canvas.width - 1 else reach)
        top, bottom = (0 if y < 1 else reach), height - (0 if y + height > canvas.height - 1 else reach)
        spots = [(u, v) for u in (left, right) for v in (top, (top + bottom) / 2, bottom)]
        for (u, v), shade in zip(rng.sample(spots, len(shades)), shades, strict=True):
            parts.append(
                rng.choice([_blob(rng, u, v, reach, shade), star(u, v, reach, shade, 3, 0.5), disc(u, v, reach, shade)])
            )
    elif style == "shards":
        parts = [slab(0, 0, width, height * rng.uniform(0.3, 1), shades[0])] * canvas.chance(0.5)
        for _ in range(rng.randint(2, 7)):
            side, levels = rng.choice([0, width]), sorted(rng.uniform(0, height) for _ in range(3))
            corners = [(side, levels[0]), (abs(side - width * rng.uniform(0.4, 1)), levels[1]), (side, levels[2])]
            parts.append(Part((through(corners),), rng.choice(shades), opacity=0.6))
    elif style == "stripes":
        step, lean = width / rng.randint(8, 24), rng.choice([0, 0.3, 0.6]) * min(height, width / 3)
        wide = step * rng.choice([0.5, 1])
        for number, u in enumerate(np.arange(0, width - lean - wide + 1, step).tolist()):
            corners = [(u + lean, 0), (u + lean + wide, 0), (u + wide, height), (u, height)]
            parts.append(Part((through(corners),), shades[number % 2]))
    elif style == "pattern":
        step = max(width, height) / rng.randint(5, 8)
        spots = [(u, v) for v in np.arange(step / 2, height - 9, step) for u in np.arange(step / 2, width - 9, step)]
        parts = [_confetti(rng, u + rng.uniform(-6, 6), v, rng.uniform(3, 6), rng.choice(shades)) for u, v in spots]
    else:
        reach = min(width, height) / 2
        centre = rng.uniform(reach, width - reach)
        for number, shade in enumerate(shades):
            radius = reach * (1 - number / (len(shades) + 1))
            u, v = rng.uniform(radius, width - radius), rng.uniform(radius, height - radius)
            parts.append(
                _blob(rng, u, v, radius, shade) if style == "blobs" else disc(centre, height / 2, radius, shade)
            )
    if len(parts) > 1:
        drawing = Drawing(rng.choice(["bg", "background", style]), parts, (width, height))
        place(canvas, drawing, frame, hue, "background").optional += filter(None, [plate])
