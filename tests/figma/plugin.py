"""Running the built plugin on its stand-in for Figma, loaded with the nodes of a file."""

import json
import subprocess
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from uilm.drafts import read_draft
from uilm.drafts.document import IDENTITY, MissingSymbol, compose
from uilm.drafts.figma.instances import Resolver
from uilm.drafts.figma.layer import is_reversed
from uilm.drafts.figma.nodes import Budget, is_group, matrix_of, size_of, switched_on

PLUGIN = Path(__file__).parents[2] / "figma-plugin"
APPLY = {"type": "apply"}
_TYPES = {"CANVAS": "PAGE", "SYMBOL": "COMPONENT", "ROUNDED_RECTANGLE": "RECTANGLE"}


def tree_of(path):
    design = read_draft(path).design

    def record(node, outer):
        if "symbolData" in node and "component" not in node:
            with suppress(MissingSymbol):
                node = Resolver(design, Budget(100_000, None)).instance(node)
        a, b, c, d, e, f = placed = IDENTITY if node["type"] == "CANVAS" else compose(outer, matrix_of(node))
        effects = [
            one["radius"] + max(map(abs, one.get("offset", {0: 0}).values())) for one in switched_on(node, "effects")
        ]
        share = {"INSIDE": 0, "OUTSIDE": 1}.get(node.get("strokeAlign"), 0.5) * bool(switched_on(node, "strokePaints"))
        regions = [
            paint
            for part in node.get("vectorData", {}).get("styleOverrideTable", ())
            for paint in part.get("fillPaints", ())
        ]
        return {
            "id": node["guid"],
            "name": node.get("name", ""),
            "type": "GROUP" if is_group(node) else _TYPES.get(node["type"], node["type"]),
            "visible": node.get("visible", True),
            **dict(zip(("width", "height"), size_of(node), strict=True)),
            "absoluteTransform": [[a, c, e], [b, d, f]],
            "overhang": share * node.get("strokeWeight", 0) + max(effects, default=0),
            "opacity": node.get("opacity", 1),
            "blendMode": node.get("blendMode", "PASS_THROUGH"),
            "isMask": node.get("mask", False),
            "fills": _switches([*node.get("fillPaints", ()), *regions]),
            "strokes": _switches(node.get("strokePaints", ())),
            "strokeWeight": node.get("strokeWeight", 1),
            "effects": _switches(node.get("effects", ())),
            "reactions": [{} for _ in node.get("prototypeInteractions", ())],
            "exportSettings": [{} for _ in node.get("exportSettings", ())],
            "layoutMode": node.get("stackMode", "NONE"),
            "clipsContent": not node.get("frameMaskDisabled"),
            "numberOfFixedChildren": sum("FIXED" in child.get("scrollBehavior", "") for child in node["children"]),
            "children": [record(child, placed) for child in node["children"][:: -1 if is_reversed(node) else 1]],
        }

    return {
        "id": "document",
        "type": "DOCUMENT",
        "name": "",
        "children": [record(page, IDENTITY) for page in design.pages],
    }


def _switches(entries):
    return [{"visible": entry.get("visible", True), "opacity": entry.get("opacity", 1)} for entry in entries]


def run(tree, result, *requests):
    """Open a result, and return the stand-in's state before and after each further request."""
    opening = {"type": "open", "text": result if isinstance(result, str) else json.dumps(result)}
    given = json.dumps({"tree": tree, "requests": [opening, *requests]})
    done = subprocess.run(["node", PLUGIN / "test/run.js"], input=given, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def lines(state):
    assert state["replies"][-1]["type"] == "lines", state["replies"][-1]
    return state["replies"][-1]["lines"]


def walk(node):
    yield node
    for child in node["children"]:
        yield from walk(child)


def _placed(node, masks=()):
    """Yield each layer that is no group, back to front, with its box and the masks over it."""
    mask = ()
    for child in node["children"]:
        mask = () if child["isMask"] else mask
        if child["box"]:
            yield child["id"], (child["box"], {*masks, *mask})
        yield from _placed(child, (*masks, *mask))
        mask = (child["id"],) if child["isMask"] else mask


def assert_same_design(before, after, ignoring=()):
    """Every layer keeps its place and its masks, and any two that overlap keep their order."""
    old, new = dict(_placed(before["tree"])), dict(_placed(after["tree"]))
    assert new == old
    rank = {key: index for index, key in enumerate(new)}
    moved = [key for key, other in zip(old, new, strict=True) if key != other and key not in ignoring]
    for below, above in combinations(moved, 2):
        a, b = old[below][0], old[above][0]
        apart = any(
            a[at] + a[side] <= b[at] or b[at] + b[side] <= a[at] for at, side in (("x", "width"), ("y", "height"))
        )
        assert rank[below] < rank[above] or apart, (below, above)
