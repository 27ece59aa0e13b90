"""Putting the page together from its markup, styles, scripts and data."""

import base64
import gzip
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib import resources
from string import Template

from ...pipeline.outcome import Outcome
from .content import content_of
from .layers import Paths

_STYLES = ("base.css", "panels.css")
_IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"(.+)";\n', re.MULTILINE)


def review_page(
    outcome: Outcome, asset_files: Mapping[str, bytes], seen: Paths, apply_arguments: Sequence[str] = ()
) -> bytes:
    """Return the page.

    `asset_files` holds the files that `outcome.result.assets` names, and may be empty. `seen` has the paths of a
    draft's layers that show. `apply_arguments` are the source and the options with which `uilm apply` redoes the
    outputs from their folder.
    """
    style, script = "\n".join(map(_read, _STYLES)), "\n".join(_modules("main.js", set()))
    data, pictures = content_of(outcome, asset_files, seen, apply_arguments)
    page = Template(_read("page.html")).substitute(
        style=style,
        style_hash=_digest(style),
        script=script,
        script_hash=_digest(script),
        # Users' text reaches the page only in these two, where nothing without a `<` can end the element.
        data=base64.b64encode(gzip.compress(_json(data).encode(), compresslevel=6, mtime=0)).decode(),
        pictures=_json(pictures).replace("<", "\\u003c"),
    )
    return page.encode()


def _modules(name: str, done: set[str]) -> Iterator[str]:
    """Yield a module after those that it imports. A page on disk can load none, so they share one script and scope."""
    if name not in done:
        done.add(name)
        source = _read(name)
        for imported in _IMPORT.findall(source):
            yield from _modules(posixpath.normpath(posixpath.join(posixpath.dirname(name), imported)), done)
        yield _IMPORT.sub("", source)


def _read(name: str) -> str:
    return resources.files(__package__).joinpath("web", *name.split("/")).read_text(encoding="utf-8")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
