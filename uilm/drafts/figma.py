"""Figma files, read as the Sketch document that fig2sketch makes of them."""

import hashlib
import importlib.util
import json
import re
import subprocess
import sys
from pathlib import Path

from ..errors import InputError, SetupError
from ..files import StrPath, read_input
from .document import Draft
from .sketch import SketchDraft

_CONVERTER = Path(__file__).with_name("figma_process.py")
_SAVE_AGAIN = "Open it in Figma and use File > Save local copy"
_CODE = re.compile(r"\[([A-Z]{3}\d{3})\] ")
_TOO_OLD = "[FIG002]"
# Fonts that were not fetched, text without cached outlines and detached instances leave the design as it is.
_HARMLESS = ("Could not download font", "[TXT001]", "[SYM003]")


def read_figma(path: StrPath) -> Draft:
    """Convert a .fig file, with no network request. The same file always gives the same draft.

    The converter has a process of its own, since it keeps state in its modules and has to be patched.
    """
    original = read_input(path)
    if not original.startswith((b"PK", b"fig-kiwi")):
        raise InputError("this is not a Figma design file", _SAVE_AGAIN, path)
    if not importlib.util.find_spec("fig2sketch"):
        raise SetupError("Figma files need the fig2sketch converter", "Install uilm with its `figma` extra", path)
    # -P keeps uilm's own modules from shadowing the converter's.
    run = subprocess.run([sys.executable, "-P", _CONVERTER, path], capture_output=True, check=False)
    messages = [json.loads(line)["message"] for line in run.stderr.splitlines() if line.startswith(b'{"message": ')]
    if run.returncode == 1 and messages:
        if _TOO_OLD in messages[-1]:
            raise InputError("this .fig is too old to convert", _SAVE_AGAIN, path)
        if messages[-1].startswith(("ImportError", "ModuleNotFoundError")):
            raise SetupError(f"fig2sketch does not run ({messages[-1]})", "Install uilm's `figma` extra again", path)
        raise InputError(f"it is damaged, or fig2sketch cannot convert it ({messages[-1]})", _SAVE_AGAIN, path)
    if run.returncode:
        cause = f"the converter was stopped (status {run.returncode})"
        raise InputError(cause, "Free some memory, or save fewer pages in one file", path)
    draft = SketchDraft(run.stdout, path)
    draft.sha256 = hashlib.sha256(original).hexdigest()
    draft.warnings[:0] = _warnings(messages)
    return draft


def _warnings(messages: list[str]) -> list[str]:
    """Keep one line for each kind of loss, since a library can repeat one a thousand times."""
    kinds: dict[str, list[str]] = {}
    for message in messages:
        if not message.startswith(_HARMLESS):
            code = _CODE.match(message)
            line = message[code.end() if code else 0 :].partition("\n")[0]
            kinds.setdefault(code[1] if code else line, []).append(line)
    return [
        f"Converting from Figma: {first}" + (f" (and {len(rest)} more like it)." if rest else ".")
        for first, *rest in kinds.values()
    ]
