"""The stored form of a result. `result.schema.json` beside this file is its JSON Schema."""

import dataclasses
import json
import math
from typing import Any

from ..errors import InputError
from ..files import StrPath, read_input
from ..result import BoardResult, MergeResult
from .structure_json import name_styles_in, objects_in, resolve_styles, stored_nodes, stored_structure

FORMAT = 2
_OF_REVIEWS = ("boxes", "unfit")  # left out when empty
_REMEDY = "Pass the .json that `uilm merge` wrote"


def encode_result(result: MergeResult) -> bytes:
    """Return UTF-8 JSON with a line for each entry, which suits diffs and editing by hand.

    Parameters
    ----------
    result : MergeResult

    Returns
    -------
    bytes
        The contents of `NAME.json`.

    Examples
    --------
    >>> import uilm
    >>> stored = encode_result(uilm.merge("examples/shop.sketch", boards="Home", method="classical"))
    >>> json.loads(stored)["source"]["name"]
    'shop.sketch'
    """
    lines = []
    for key, value in {"format": FORMAT, **_fields(result)}.items():
        listed = isinstance(value, tuple) and value
        text = "[\n" + ",\n".join(f"  {_dump(entry)}" for entry in value) + "\n ]" if listed else _dump(value)
        lines.append(f' "{key}": {text}')
    # A name that was cut in the middle of an emoji holds half a surrogate pair; this writes its JSON escape.
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="backslashreplace")


def _dump(value: Any) -> str:
    return json.dumps(value, default=_fields, ensure_ascii=False)


def _fields(value: Any) -> dict[str, Any]:
    pairs = ((field.name, getattr(value, field.name)) for field in dataclasses.fields(value))
    stored = {name: content for name, content in pairs if content or not (content is None or name in _OF_REVIEWS)}
    if isinstance(value, BoardResult) and value.structure:
        stored |= stored_structure(stored.pop("structure"))
    return stored


def read_result(path: StrPath) -> MergeResult:
    """Read a stored result, of this release or an earlier one.

    Parameters
    ----------
    path : str or Path
        A `NAME.json` that a merge wrote, or that its review page saved.

    Returns
    -------
    MergeResult

    Raises
    ------
    InputError
        With the place, where the file does not follow the schema.

    Examples
    --------
    >>> import tempfile, uilm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     result = uilm.merge("examples/shop.sketch", folder, method="classical", only="json")
    ...     read_result(f"{folder}/shop.json").components == result.components
    True
    """
    from pydantic import PositiveInt, TypeAdapter, ValidationError

    try:
        document = json.loads(read_input(path), parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid JSON ({error})", _REMEDY, path) from error
    try:
        version = TypeAdapter(PositiveInt).validate_python(document["format"])
    except (ValidationError, LookupError, TypeError) as error:
        raise InputError("this is not a uilm result", _REMEDY, path) from error
    if version > FORMAT:
        raise InputError(f"a later uilm wrote this result, in format {version}", "Upgrade uilm", path)
    if version == 1:
        _upgrade_format_1(document)
    for board in objects_in(document, "boards"):
        resolve_styles(board)
    try:
        return TypeAdapter(MergeResult).validate_python(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(
            f"{place}: {first['msg']}", "Correct that entry; docs/formats.md lists the fields", path
        ) from error


def _upgrade_format_1(document: dict[str, Any]) -> None:
    """A node had a `background`, and no style."""
    for board in objects_in(document, "boards"):
        for node in stored_nodes(board):
            if background := node.pop("background", None):
                node["style"] = {"fills": [background]}


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number} is not a finite number")
    return value


def result_schema() -> dict[str, Any]:
    """Derive the JSON Schema from the result's types."""
    from pydantic import TypeAdapter

    schema = TypeAdapter(MergeResult).json_schema()
    schema["properties"] = {"format": {"const": FORMAT}, **schema["properties"]}
    name_styles_in(schema["$defs"])
    schema["required"].insert(0, "format")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
