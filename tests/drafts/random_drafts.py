"""Seeded drafts that use everything which grouping can disturb."""

import random

from uilm.drafts.sketch import build as b
from uilm.drafts.sketch.records import descendants_of, frame_of

SIZE = 120


def random_draft(seed):
    """Return a file with an artboard, a master, and resized and overridden instances of the master."""
    rng = random.Random(seed)
    glyphs = [b.master(f"glyph {at}", (700, 150 * at, SIZE, SIZE), [_shape(rng), _shape(rng)]) for at in range(2)]
    master = b.master("symbol", (200, 0, SIZE, SIZE), _layers(rng, 1, glyphs, constrained=True))
    if rng.random() < 0.2:
        master["groupLayout"] = {"_class": "MSImmutableInferredGroupLayout", "axis": seed % 2, "layoutAnchor": 0}
    for at, record in enumerate(descendants_of(master)):
        record["do_objectID"] = b.derived_id(f"overridden/{at}")
        if seed % 3 == 0:  # nothing but an override keeps a layer in its group, or that would seldom be what decides
            record |= {"resizingConstraint": 63, "hasClippingMask": False}
            if record["_class"] == "group":
                record |= {"rotation": 0, "isFlippedHorizontal": False, "isFlippedVertical": False, "style": b.style()}
    slot = b.instance(master, (0, 0, SIZE, SIZE), do_objectID="SLOT")
    holder = b.master("holder", (900, 0, SIZE, SIZE), [slot])
    nested = {f"SLOT/{name}": value for name, value in _overrides(rng, master, glyphs).items()}
    instances = [
        b.instance(master, (0, 0, 170, 90)),
        b.instance(master, (10, 95, 80, 150), _overrides(rng, master, glyphs)),
        b.instance(holder, (100, 110, SIZE, SIZE), nested),
    ]
    return b.sketch_file(
        [
            b.artboard("board", (0, 0, SIZE, SIZE), _layers(rng, 2, glyphs, constrained=False), "#dddddd"),
            master,
            b.artboard("instances", (400, 0, 230, 250), instances),
            holder,
            *glyphs,
        ]
    )


def _overrides(rng, master, glyphs):
    overrides = {}
    for record in descendants_of(master):
        choices = [("isVisible", "0" if record["isVisible"] else "1"), ("fillColor", b.colour(_colour(rng)))]
        if record["_class"] == "symbolInstance":
            choices += [("symbolID", ""), ("symbolID", rng.choice(glyphs)["symbolID"])]
        if rng.random() < (0.3 if record["_class"] in ("group", "symbolInstance") else 0.1):
            name, value = rng.choice(choices)
            overrides[f"{record['do_objectID']}_{name}"] = value
    return overrides


def _layers(rng, depth, glyphs, constrained):
    shared = rng.choice([63, 63, 9, 18, 36, 45, 59])
    layers = []
    for _ in range(rng.randint(3, 6)):
        nested = depth and rng.random() < 0.35
        layer = _group(rng, depth, glyphs, constrained) if nested else _shape(rng)
        if not nested and rng.random() < 0.15:
            layer = b.instance(rng.choice(glyphs), frame_of(layer))
        layer["shouldBreakMaskChain"] = rng.random() < 0.15
        layer["isVisible"] = rng.random() > 0.05
        if rng.random() < 0.25:
            layer["rotation"] = rng.choice([90, 180, rng.uniform(-180, 180)])
        layer["isFlippedHorizontal"], layer["isFlippedVertical"] = rng.random() < 0.1, rng.random() < 0.1
        if constrained:
            layer["resizingConstraint"] = shared if rng.random() < 0.85 else rng.randrange(64)
        layers.append(layer)
    return layers


def _group(rng, depth, glyphs, constrained):
    style = b.style(opacity=0.6 if rng.random() < 0.2 else 1)
    if rng.random() < 0.1:
        style["fills"] = [b.fill(_colour(rng))]
    if rng.random() < 0.1:
        style["shadows"] = [b.shadow("#000000", 5, 5, 2)]
    group = b.group("group", _layers(rng, depth - 1, glyphs, constrained), style=style)
    if rng.random() < 0.15:
        group["exportOptions"]["exportFormats"] = [{"_class": "exportFormat", "fileFormat": "png", "scale": 1}]
    return group


def _shape(rng):
    x, y, width, height = rng.uniform(0, 90), rng.uniform(0, 90), rng.uniform(8, 40), rng.uniform(8, 40)
    style = b.style(_colour(rng) if rng.random() < 0.92 else None)
    style["contextSettings"] = b.context(rng.choice([1, 1, 1, 0.5]), 2 if rng.random() < 0.1 else 0)
    if rng.random() < 0.2:
        style["borders"] = [b.border(_colour(rng), rng.uniform(1, 6), rng.randrange(3))]
    if rng.random() < 0.15:
        style["shadows"] = [b.shadow("#000000", rng.uniform(-12, 12), rng.uniform(-12, 12), 3)]
    mask = {"hasClippingMask": True, "clippingMaskMode": int(rng.random() < 0.3)} if rng.random() < 0.15 else {}
    if rng.random() < 0.3:
        return b.path("triangle", [(x, y), (x + width, y + height / 3), (x + width / 4, y + height)], style, **mask)
    return rng.choice([b.rectangle, b.oval])("shape", (x, y, width, height), style, **mask)


def _colour(rng):
    return f"#{rng.randrange(1 << 24):06x}"
