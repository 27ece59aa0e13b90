"""Keeping Smart Layout, scrolling and resizing as they were."""

import math
from typing import Any, NamedTuple

from ...boxes import union
from ...result import Obstacle
from ..document import Declined, Layer, Selection
from ..document.grouping import framing_box
from .records import Record, box_in_parent, descendants_of, frame_of, record_of
from .resizing import Rule, rules_of
from .symbols import Symbols

_UNCONSTRAINED = 63
_SNAP = 0.5  # points; edges this close count as one in a Smart Layout


class _Axis(NamedTuple):
    number: int
    name: str
    start: int  # the bits of `resizingConstraint`, which pin when cleared
    size: int
    end: int


_AXES = (_Axis(0, "horizontal", 4, 2, 1), _Axis(1, "vertical", 32, 16, 8))
_SCALES = Rule(False, False, False)
# Layers that share one of these move as their group would. Any other rule depends on each layer's own place.
_SHARED = {_SCALES, Rule(True, True, False), Rule(False, True, True), Rule(True, False, True)}


def group_constraints(symbols: Symbols, selection: Selection) -> Record:
    """Return the fields with which a new group lets its pieces resize and scroll as before."""
    arranger = next((outer for outer in selection.host.ancestors() if outer.layout), None)
    if arranger and arranger.layout and _reflows(symbols, selection):
        message = f'An override would make the {arranger.layout.name} of "{arranger.label}" move its layers apart.'
        raise Declined(Obstacle("layout", message))
    records = [record_of(piece) for piece in selection.pieces]
    scrolling = set(map(_scrolling, records))
    if len(scrolling) > 1:
        raise Declined(Obstacle("layout", "Only some of its layers stay in place when the prototype scrolls."))
    is_fixed, scrolls = scrolling.pop()
    fields: Record = {"isFixedToViewport": is_fixed, "resizingConstraint": _UNCONSTRAINED}
    if scrolls:
        fields["prototypeScrolling"] = scrolls
    for axis in _AXES:
        rule = _group_rule(selection, axis)
        if rule is None and _is_resized(selection.host):
            message = f'Its layers resize in different ways with "{selection.host.label}", which one group cannot do.'
            raise Declined(Obstacle("resizing", message))
        _store(fields, rule or _SCALES, axis, like=records[0])
    return fields


def constraint_keys(layer: Layer) -> tuple[str, str, str] | None:
    """Put what `group_constraints` compares into keys, which are empty for a layer that scales and scrolls."""
    record, is_resized = record_of(layer), layer.parent and _is_resized(layer.parent)

    def resizing(axis: _Axis) -> str:
        if not is_resized or (rule := _rule(record, axis)) == _SCALES:
            return ""
        span = () if rule in _SHARED else box_in_parent(record)[axis.number :: 2]
        return " ".join(f"{value:g}" for value in (*(rule or ()), *span))

    keys = resizing(_AXES[0]), resizing(_AXES[1]), str(scrolling) if any(scrolling := _scrolling(record)) else ""
    return keys if any(keys) else None


def _scrolling(record: Record) -> tuple[bool, int]:
    return bool(record.get("isFixedToViewport")), record.get("prototypeScrolling") or 0


def _reflows(symbols: Symbols, selection: Selection) -> bool:
    """Tell whether an overridden text or symbol can grow or vanish among the pieces, and so push only some of them."""
    pieces = selection.pieces
    whole = union(piece.box for piece in pieces)
    for child in selection.host.children:
        inner = (record_of(child), *descendants_of(record_of(child)))
        if not any(part.get("_class") in ("text", "symbolInstance") and symbols.aimed_at(part) for part in inner):
            continue
        if selection.split or child in pieces:
            return True
        if any(whole[axis] + _SNAP < child.box[axis + 2] <= whole[axis + 2] + _SNAP for axis in _layout_axes(child)):
            return True
    return False


def _layout_axes(layer: Layer) -> set[int]:
    layouts = (record_of(outer)["groupLayout"] for outer in layer.ancestors() if outer.layout)
    return {int(layout.get("axis", layout.get("flexDirection", 0))) for layout in layouts}


def _is_resized(host: Layer) -> bool:
    """Tell whether constraints take effect: in a master, a 2025 frame, or an artboard that resizes its content."""
    return any(
        layer.symbol or record_of(layer).get("groupBehavior") or record_of(layer).get("resizesContent")
        for layer in (host, *host.ancestors())
    )


def _group_rule(selection: Selection, axis: _Axis) -> Rule | None:
    if selection.split:
        affected = selection.pieces + [layer for group in selection.split for layer in (group, *group.children)]
        return _SCALES if all(_rule(record_of(layer), axis) == _SCALES for layer in affected) else None
    records = [record_of(piece) for piece in selection.pieces]
    spans = [box_in_parent(record)[axis.number :: 2] for record in records]
    whole = framing_box(selection.pieces)[axis.number :: 2]
    rules = {_rule(record, axis) for record in records}
    upright = not any(record.get("rotation") for record in records)
    if len(rules) == 1 and (rules <= _SHARED or (upright and all(_same(span, whole) for span in spans))):
        return rules.pop()
    if _same(whole, (0, frame_of(record_of(selection.host))[2 + axis.number])):
        return _SCALES  # the group is as large as its parent at any size
    return None


def _same(span: Any, other: Any) -> bool:
    return math.dist(span, other) < 1e-6


def _rule(record: Record, axis: _Axis) -> Rule | None:
    predates_constraints = "resizingConstraint" not in record and record.get("resizingType")
    return None if predates_constraints else rules_of(record)[axis.number]


def _store(fields: Record, rule: Rule, axis: _Axis, like: Record) -> None:
    fields["resizingConstraint"] &= ~(axis.start * rule.start | axis.size * rule.length | axis.end * rule.end)
    if f"{axis.name}Pins" in like:
        fields[f"{axis.name}Pins"] = rule.start | 4 * rule.end
        fields[f"{axis.name}Sizing"] = 0 if rule.length else 3
        fields["hasExplicitConstraints"] = True
