"""The layer ids in results of format 1, for which fig2sketch converted a `.fig`. Each is a hash of a node id."""

import hashlib
import re
import struct
import uuid
from collections.abc import Iterator
from contextlib import suppress

from ..document import MALFORMED, Layer, LayerType
from .layer import FigmaLayer

_SALT = b"uilm"
_SEGMENT_BYTES = 28  # in a vector network, which has no more regions than segments
_MOST_FILLS = 4  # each cropped image became a layer


def converted_ids(layer: Layer) -> Iterator[tuple[str, str]]:
    """Yield the id and the name of every layer that the converter may have made of this one."""
    with suppress(*MALFORMED, struct.error):
        yield from ((one, layer.name) for one in _own_ids(layer))
        if layer.type is LayerType.INSTANCE:  # it may have been detached
            for inner in layer.expand().walk():
                yield from converted_ids(inner)


def _own_ids(layer: Layer) -> Iterator[str]:
    numbers = tuple(map(int, re.findall(r"\d+", layer.id)))
    yield _hashed(numbers)
    if layer.is_container:
        yield _hashed(numbers, "symbol_master")
    elif isinstance(layer, FigmaLayer):
        network = layer.node.get("vectorData", {}).get("vectorNetworkBlob")
        regions = 1 if network is None else 1 + len(layer.draft.design.blobs[network]) // _SEGMENT_BYTES
        suffixes = (f"region{region}{loop}" for region in range(regions) for loop in ("", "loop0"))
        yield from (_hashed(numbers, suffix) for suffix in (*suffixes, "Frame Background"))
        crops = [(0, 0), *((1, fill) for fill in range(_MOST_FILLS))]
        yield from (_hashed((*numbers, *crop)) for crop in crops)


def _hashed(numbers: tuple[int, ...], suffix: str = "") -> str:
    digest = hashlib.shake_128(_SALT + struct.pack(f"<{len(numbers)}I", *numbers) + suffix.encode()).digest(16)
    return str(uuid.UUID(bytes=digest, version=4)).upper()
