"""Small drafts whose components are known, and ways to look at what became of them."""

import json

from typer.testing import CliRunner

from uilm.cli import app
from uilm.drafts import read_draft
from uilm.drafts.sketch import build
from uilm.drafts.sketch.records import descendants_of
from uilm.tags import MERGE


def glyph(name, x, y, colour="#222222", size=20):
    """Return two overlapping triangles, which every method takes for one icon."""
    corners = [[(0, 1), (0.5, 0), (1, 1)], [(0, 0.2), (1, 0.2), (0.5, 0.9)]]
    return [
        build.path(f"{name} {part}", [(x + size * u, y + size * v) for u, v in points], build.style(colour))
        for part, points in zip("ab", corners, strict=True)
    ]


def two_screens(greeting="Hello", more=(), change=None):
    """Return a draft with a copy of `star` on each screen, a designer's group, a tagged one and a declined merge.

    The arguments make revisions of it; `change` is given the first screen's layers.
    """
    home = [
        *glyph("star", 20, 20),
        build.group("bell", glyph("bell", 120, 20, "#cc2200")),
        build.group("#merge#logo", glyph("logo", 220, 20, "#0044cc")),
        build.text(greeting, (20, 100, 100, 20)),
        build.rectangle("left bar", (20, 200, 120, 90), build.style("#dddddd")),
        build.rectangle("right bar", (200, 200, 120, 90), build.style("#dddddd")),
        build.rectangle("hidden bar", (20, 400, 120, 90), build.style("#dddddd"), isVisible=False),
        *more,
    ]
    stack = {"groupLayout": {"_class": "MSImmutableFlexGroupLayout"}}
    cart = [
        *glyph("star", 60, 80),
        build.group("row", [*glyph("tick", 20, 300, "#008844"), build.text("Done", (80, 300, 60, 20))], **stack),
    ]
    boards = [build.artboard("Home", (0, 0, 375, 667), home), build.artboard("Cart", (400, 0, 375, 667), cart)]
    for board in boards:  # ids that stay from one revision to the next
        for record in (board, *descendants_of(board)):
            record["do_objectID"] = f"{board['name']}/{record['name']}"
    if change:
        change(boards[0]["layers"])
    return build.sketch_file([*boards, build.master("unused", (800, 0, 24, 24), [])])


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def merged(folder, data, name="app.sketch", only="sketch,json,html,assets"):
    """Write a draft into `folder`, merge it into `folder/out`, and return its path."""
    path = folder / name
    path.write_bytes(data)
    done = run("merge", path, "-o", folder / "out", "--method", "classical", "--only", only)
    assert done.exit_code == 0, done.output
    return path


def stored(path):
    return json.loads(path.read_bytes())


def groups_of(path):
    """List the tagged groups of a draft as (board, name, names of its layers), in order."""
    return sorted(
        (board.name, layer.name, [leaf.name for leaf in layer.leaves()])
        for board in read_draft(path).boards
        for layer in board.root.walk()
        if MERGE in layer.name
    )


STAR_ON_HOME = ("Home", "#merge#icon", ["star a", "star b"])
STAR_ON_CART = ("Cart", "#merge#icon", ["star a", "star b"])
BELL = ("Home", "#merge#bell", ["bell a", "bell b"])
LOGO = ("Home", "#merge#logo", ["logo a", "logo b"])
