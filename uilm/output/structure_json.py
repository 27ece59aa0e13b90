"""The stored form of a board's structure: without defaults, and with each style stated once."""

import dataclasses
from typing import Any

from ..structure import Node, Style


def stored_structure(root: Node) -> dict[str, Any]:
    """Return a board's `styles` and its `structure`, whose nodes name them."""
    names: dict[Style, str] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, Style):
            return names.setdefault(value, f"s{len(names) + 1}")
        if isinstance(value, tuple):
            return [plain(entry) for entry in value]
        if isinstance(value, float) and value.is_integer():
            return int(value)
        return without_defaults(value) if dataclasses.is_dataclass(value) else value

    def without_defaults(value: Any) -> dict[str, Any]:
        pairs = ((field, getattr(value, field.name)) for field in dataclasses.fields(value))
        return {field.name: plain(content) for field, content in pairs if content != field.default}

    structure = without_defaults(root)
    return {"styles": {name: without_defaults(style) for style, name in names.items()}, "structure": structure}


def resolve_styles(board: Any) -> None:
    """Put the styles of a stored board where they are named. What is malformed stays, for validation to report."""
    styles = board.get("styles")
    for node in stored_nodes(board) if isinstance(styles, dict) else ():
        for holder in (node, *objects_in(node, "spans")):
            if isinstance(name := holder.get("style"), str):
                holder["style"] = styles.get(name, name)


def stored_nodes(board: dict[str, Any]) -> list[dict[str, Any]]:
    nodes = [board["structure"]] if isinstance(board.get("structure"), dict) else []
    for node in nodes:
        nodes += objects_in(node, "children")
    return nodes


def objects_in(holder: dict[str, Any], key: str) -> list[dict[str, Any]]:
    entries = holder.get(key)
    return [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []


def name_styles_in(definitions: dict[str, Any]) -> None:
    """Turn the JSON Schema definitions of the types into those of the stored form."""
    for holder in ("Node", "Span"):
        definitions[holder]["properties"]["style"] = {"type": "string", "description": "A key of the board's `styles`"}
    styles = {"type": "object", "additionalProperties": {"$ref": "#/$defs/Style"}}
    definitions["BoardResult"]["properties"]["styles"] = styles
