"""When a layer may leave its group: only if all that the group has, and all that is aimed at it, is harmless."""

from typing import Any

from .records import Record, enabled, style_of
from .symbols import Symbols

# Fields that do nothing to a group's layers whatever they hold, or that another check answers for.
_INERT = frozenset(
    {
        *("_class", "do_objectID", "originalObjectID", "name", "nameIsFixed", "frame", "layers", "userInfo"),
        *("isLocked", "layerListExpandedType", "hasClickThrough", "booleanOperation", "paddingSelection"),
        *("maintainScrollPosition", "prototypeVisibilityTrigger", "includeBackgroundColorInExport"),
        *("style", "exportOptions", "groupLayout", "shouldBreakMaskChain", "clippingMaskMode"),
        *("rotation", "isFlippedHorizontal", "isFlippedVertical", "isVisible", "groupBehavior", "hasClippingMask"),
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
    "visibility": {"isTemplate": False},
    "frame": {"clippingBehavior": 0},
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


def loss_on_leaving(symbols: Symbols, group: Record) -> str | None:
    is_overridden = not all(_is_idle(name, value) for name, value in symbols.aimed_at(group))
    return _loss_by_field(group) or _loss_by_style(group) or ("overrides" if is_overridden else None)


def _loss_by_field(record: Record) -> str | None:
    for key, value in record.items():
        neutral, loss = _NEUTRAL_BY_FIELD.get(key, (None, f"property {key}"))
        if key not in _INERT and value not in (neutral, None):
            return loss
    return None


def _loss_by_style(record: Record) -> str | None:
    style = style_of(record)
    adjusts = (style.get("colorControls") or {}).get("isEnabled")
    unknown = style.keys() - _INERT_IN_STYLE - {*_EFFECTS, "contextSettings", "colorControls", "blur", "blurs"}
    has_effect = any(enabled(record, key) for key in _EFFECTS)
    return "style" if has_effect or adjusts or any(style[key] for key in unknown) else None


def _is_idle(name: str, value: Any) -> bool:
    """Tell an override that leaves a visible group as it is, such as one left over from a detached instance."""
    if name == "isVisible":
        return value in (True, "1")
    return name == "stringValue" or (name == "symbolID" and bool(value))
