"""Putting the page together from its markup, styles, scripts and data."""

import base64
import hashlib
import json
from collections.abc import Mapping
from importlib import resources
from string import Template

from ...pipeline.outcome import Outcome
from ..result_json import encode_result
from .pictures import pictures_of

_STYLES = ("base.css", "panels.css")
_SCRIPTS = ("dom.js", "review.js", "saving.js", "stage.js", "lists.js", "details.js", "main.js")  # they share a scope


def review_page(outcome: Outcome, asset_files: Mapping[str, bytes]) -> bytes:
    """Return the page. `asset_files` holds the files that `outcome.result.assets` names, and may be empty."""
    style, script = ("\n".join(map(_read, names)) for names in (_STYLES, _SCRIPTS))
    result = encode_result(outcome.result)
    data = {"result": result.decode(), "key": _digest(result), **pictures_of(outcome, asset_files)}
    page = Template(_read("page.html")).substitute(
        style=style,
        style_hash=_digest(style.encode()),
        script=script,
        script_hash=_digest(script.encode()),
        # Users' text reaches the page only here, where nothing without a `<` can end the element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return page.encode()


def _read(name: str) -> str:
    return (resources.files(__package__) / "web" / name).read_text(encoding="utf-8")


def _digest(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()
