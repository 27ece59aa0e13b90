"""Generated boards as Sketch files and label files."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from ...drafts import build
from ...drafts.records import Record
from ...files import write_outputs
from ..data.store import Entry
from .canvas import Studio
from .icon_sets import IconSets
from .pages import DESKTOPS, PHONES, desktop_page, phone_page
from .photos import Photos
from .theme import Theme

_DESKTOP_SHARE = 0.3  # of the drafts; they have one board each
_PHONE_BOARDS = 3
_LENGTHS = frozenset({"x", "y", "width", "height", "thickness", "size", "cornerRadius", "fixedRadius"})
_LENGTHS |= {"offsetX", "offsetY", "blurRadius"}


def generate_drafts(
    folder: Path, count: int, *, icons: Path | None = None, photos: Sequence[Entry] = (), seed: int = 0
) -> Iterator[tuple[Path, Path]]:
    """Write drafts with `count` boards in all to `folder/files`, and their labels to `folder/labels`.

    Yields each pair of paths once it is written. `icons` is a folder of Iconify sets; without it every icon is drawn
    from primitives. Photos are cut from the screenshots among `photos`, and painted if there are none.
    """
    sets, pictures, number = IconSets(icons), Photos(photos), 0
    while count > 0:
        name = f"generated-{seed}-{number:04}"
        rng = Random(name)
        data, labels = _draft(Studio(rng, Theme(rng, sets.families), sets, pictures), count)
        paths = folder / "files" / f"{name}.sketch", folder / "labels" / f"{name}.json"
        write_outputs({paths[0]: data, paths[1]: json.dumps({"format": 1, "boards": labels}).encode()})
        yield paths
        count, number = count - len(labels), number + 1


def _draft(studio: Studio, most: int) -> tuple[bytes, dict[str, Record]]:
    rng, boards, labels = studio.rng, [], {}
    desktop = rng.random() < _DESKTOP_SHARE
    size, unit = rng.choice(DESKTOPS if desktop else PHONES), 1 if desktop or rng.random() < 0.8 else 2
    for number in range(1 if desktop else min(_PHONE_BOARDS, most)):
        canvas = (desktop_page if desktop else phone_page)(studio, size)
        name, frame = f"Screen {number + 1}", (number * (size[0] + 100), 0, *size)
        boards.append(build.artboard(name, frame, canvas.layers, canvas.background, do_objectID=studio.new_id()))
        labels[boards[-1]["do_objectID"]] = {"name": name, **canvas.labels(unit)}
    layers = boards + list(studio.masters.values())
    return build.sketch_file(layers if unit == 1 else _enlarged(layers, unit), studio.members), labels


def _enlarged(value: Any, unit: float) -> Any:
    """Return records as a designer who works at 2x would have drawn them."""
    if isinstance(value, dict):
        return {key: inner * unit if key in _LENGTHS else _enlarged(inner, unit) for key, inner in value.items()}
    return [_enlarged(inner, unit) for inner in value] if isinstance(value, list) else value
