"""Illustrations of several objects, each of which would pass for a graphic by itself. Their canvas is 100 high."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...drafts.records import Frame
from .canvas import CENTRE, Canvas
from .drawing import Drawing, Part, Point, disc, outlined, slab, stroke, through
from .graphics import pick, place
from .theme import BLACK, WHITE, mixed, vivid


def as_object(parts: Iterable[Part], number: int) -> list[Part]:
    return [replace(part, thing=number + 1) for part in parts]


def _standing(canvas: Canvas, role: str, x: float, bottom: float, size: float) -> Iterable[Part]:
    return pick(canvas, role).fitted(x - size / 2, bottom - size, size, size).parts


def _landscape(canvas: Canvas, width: float, hue: str) -> list[Part]:
    rng, drawn = canvas.rng, canvas.chance(0.4)
    parts = [disc(rng.uniform(0.2, 0.8) * width, 22, rng.uniform(9, 18), vivid(rng))]
    for depth in range(rng.randint(1, 3)):
        ridge = [(x, rng.uniform(20, 60) + 14 * depth) for x in np.linspace(0, width, rng.randint(4, 8)).tolist()]
        hill = Part((through([*ridge, (width, 98), (0, 98)]),), mixed(canvas.ground, hue, 0.2 + 0.2 * depth))
        parts.append(stroke(ridge, 0.8, hue) if drawn else hill)
    for number in range(rng.randint(2, 6)):
        size = min(rng.uniform(18, 55), width / 2)
        x = rng.uniform(size / 2, width - size / 2)
        parts += as_object(_standing(canvas, "any" if drawn else "colour", x, 99, size), number)
    return [*parts, slab(0, 98, width, 1, hue)]


def _heap(canvas: Canvas, width: float, hue: str) -> list[Part]:
    """A crowd or a pile: things that overlap, the nearer ones lower."""
    rng, role, parts = canvas.rng, canvas.rng.choice(["colour", "colour", "any"]), []
    count = rng.randint(3, 7)
    for number, x in enumerate(rng.sample(np.linspace(-1, 1, count).tolist(), count)):
        size = min(rng.uniform(42, 70), width * 0.6)
        middle, bottom = width / 2 + x * min(width - size, 17 * count) / 2, 72 + 28 * number / (count - 1)
        parts += as_object(_standing(canvas, role, middle, bottom, size), number)
    return parts


def _blocks(canvas: Canvas, width: float, hue: str) -> list[Part]:
    """Isometric boxes, of three shaded faces each."""
    rng, parts, count = canvas.rng, [], canvas.rng.randint(1, 6)
    reach = min(width / 2, 45) / count**0.4
    for number in range(count):
        high, colour = reach * rng.uniform(0.3, 1.1), rng.choice([hue, hue, vivid(rng)])
        x = width / 2 + rng.uniform(-1, 1) * min(width / 2 - reach, reach * 1.2)
        y = reach / 2 + (100 - reach - high) * (number + 0.5) / count
        top = [(x - reach, y), (x, y - reach / 2), (x + reach, y), (x, y + reach / 2)]
        faces = [Part((through(top),), mixed(colour, WHITE, 0.35))]
        for side, shade in ((-reach, colour), (reach, mixed(colour, BLACK, 0.3))):
            corners = [(x + side, y), top[3], (x, top[3][1] + high), (x + side, y + high)]
            faces.append(Part((through(corners),), shade))
        parts += as_object(faces, number)
    return parts


def scene(canvas: Canvas, width: float, hue: str) -> list[Part]:
    return canvas.rng.choice([_landscape, _heap, _blocks])(canvas, width, hue)


def _link(canvas: Canvas, start: Point, end: Point, weight: float, colour: str) -> list[Part]:
    bend = [(start[0], end[1])] if abs(start[1] - end[1]) > 20 and canvas.chance(0.5) else []
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    knot = [disc(*middle, weight + 1, colour)] if not bend and weight < 2 and canvas.chance(0.3) else []
    return [stroke([start, *bend, end], weight, colour, smooth=canvas.rng.choice([0, 0.6])), *knot]


def diagram(canvas: Canvas, frame: Frame) -> None:
    """Add pictures that lines or bands join into one, under captions that stay live text."""
    rng, (x, y, width, height) = canvas.rng, frame
    rows = max(min(round(height / 110), 4), 1)
    columns = max(min(round(width / height * rows / 1.3), 6), 2)
    cell = width / columns, height / rows
    size = min(*cell) * rng.uniform(0.45, 0.62)
    spots = [
        ((column + 0.5) * cell[0], (row + 0.42 + rng.uniform(-0.1, 0.1) * (rows > 1)) * cell[1])
        for row in range(rows)
        for column in range(columns)[:: -1 if row % 2 else 1]
        if rows == 1 or column in (0, columns - 1) or canvas.chance(0.7)
    ]
    weight = rng.choice([1, 1.5, 2, size / 5])
    colour = canvas.tone(0.1) if weight > 2 else rng.choice([canvas.accent, canvas.tone(0.5)])
    parts = [part for start, end in pairwise(spots) for part in _link(canvas, start, end, weight, colour)]
    role, ringed = rng.choice(["colour", "colour", "any"]), canvas.chance(0.5)
    for number, (u, v) in enumerate(spots):
        ring = [outlined(disc(u, v, size * 0.62, canvas.ground), 1.5, colour)] * (ringed or role == "any")
        parts += as_object([*ring, *_standing(canvas, role, u, v + size * 0.45, size * 0.9)], number)
    with canvas.group("diagram"):
        place(canvas, Drawing("flow", parts, (width, height)), frame, canvas.accent, "art")
        for u, v in spots if size > 36 and canvas.chance(0.6) else ():
            canvas.label(x + u, y + v + size * 0.62 + 9, min(cell[0] - 10, 110), 0.8, align=CENTRE)
