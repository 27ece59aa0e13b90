"""When a layer may leave its group: only if all that the group has, and all that is aimed at it, is harmless."""

from typing import Any

from ....result import Obstacle
from ...masks import is_mask
from ...tree import Draft, Layer
from ..records import Record, blend_mode_of, blurs_of, children_of, enabled, is_marked, opacity_of, style_of
from .overrides import aimed_at
from .selection import Declined

# Fields that do nothing to a group's layers whatever they hold, or that another check answers for.
_INERT = frozenset(
    {
        *("_class", "do_objectID", "originalObjectID", "name", "nameIsFixed", "frame", "layers", "userInfo"),
        *("isLocked", "layerListExpandedType", "hasClickThrough", "booleanOperation", "paddingSelection"),
        *("maintainScrollPosition", "prototypeVisibilityTrigger", "includeBackgroundColorInExport"),
        *("style", "exportOptions", "groupLayout", "shouldBreakMaskChain", "clippingMaskMode"),
        *("resizingConstraint", "resizingType", "hasExplicitConstraints"),
        *("horizontalPins", "verticalPins", "horizontalSizing", "verticalSizing"),
    }
)
_INERT_IN_STYLE = frozenset(
    {
        *("_class", "do_objectID", "miterLimit", "windingRule", "borderOptions", "skipCorners"),
        *("startMarkerType", "endMarkerType", "startDecorationType", "endDecorationType"),
    }
)
_EFFECTS = ("fills", "borders", "shadows", "innerShadows")
# Fields that are harmless at one value, by what a layer would otherwise lose.
_NEUTRAL: dict[str, Record] = {
    "rotation or flip": {"rotation": 0, "isFlippedHorizontal": False, "isFlippedVertical": False},
    "visibility": {"isVisible": True, "isTemplate": False},
    "frame": {"groupBehavior": 0, "clippingBehavior": 0, "hasClippingMask": False},
    "padding": {"leftPadding": 0, "topPadding": 0, "rightPadding": 0, "bottomPadding": 0},
    "shared style": {"sharedStyleID": None},
    "part in the prototype": {
        "flow": None,
        "isFlowHome": False,
        "isFixedToViewport": False,
        "hasCustomPrototypeVisibility": False,
        "prototypeVisibility": 1,
        "prototypeScrolling": 0,
        "prototypeScrollingArea": 0,
        "presentationStyle": 0,
        "overlayBackgroundInteraction": 0,
    },
}
_NEUTRAL_BY_FIELD = {key: (value, loss) for loss, fields in _NEUTRAL.items() for key, value in fields.items()}


def check_leaving(draft: Draft, group: Layer) -> None:
    """Raise `Declined` unless a group is known to do nothing but hold its layers."""
    record = group.record
    if is_mask(record) or any(is_mask(child.record) for child in group.children):
        raise Declined(Obstacle("masking", f'Some of its layers would leave the masked group "{group.name}".'))
    if loss := _loss_by_field(record) or _loss_by_style(record) or _loss_by_use(draft, group):
        raise Declined(Obstacle("parent", f'Some of its layers would lose the {loss} of "{group.name}".'))
    if any(child.type == "unknown" for child in group.children):
        raise Declined(Obstacle("unreadable", f'A layer in "{group.name}" cannot be read.'))


def _loss_by_field(record: Record) -> str | None:
    for key, value in record.items():
        neutral, loss = _NEUTRAL_BY_FIELD.get(key, (None, f"property {key}"))
        if key not in _INERT and value not in (neutral, None):
            return loss
    return None


def _loss_by_style(record: Record) -> str | None:
    if opacity_of(record) != 1 or blend_mode_of(record):
        return "opacity or blending"
    style = style_of(record)
    adjusts = (style.get("colorControls") or {}).get("isEnabled")
    unknown = style.keys() - _INERT_IN_STYLE - {*_EFFECTS, "contextSettings", "colorControls", "blur", "blurs"}
    has_effect = blurs_of(record) or any(enabled(record, key) for key in _EFFECTS)
    return "style" if has_effect or adjusts or any(style[key] for key in unknown) else None


def _loss_by_use(draft: Draft, group: Layer) -> str | None:
    record = group.record
    if len(group.children) != len(children_of(record)):
        return "frame"
    # A slice may export just the contents of its group.
    if is_marked(record) or any(child.type == "slice" for child in group.children):
        return "export"
    if not all(_is_idle(name, value) for name, value in aimed_at(draft, record)):
        return "overrides"
    return None


def _is_idle(name: str, value: Any) -> bool:
    """Tell an override that leaves a visible group as it is, such as one left over from a detached instance."""
    if name == "isVisible":
        return value in (True, "1")
    return name == "stringValue" or (name == "symbolID" and bool(value))
