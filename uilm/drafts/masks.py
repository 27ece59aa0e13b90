"""Mask chains: which sibling clips which."""

from collections.abc import Sequence

from .sketch.records import Record


def clipping_masks(siblings: Sequence[Record]) -> list[int | None]:
    """Return, for each sibling, the index of the mask that clips it."""
    masks: list[int | None] = []
    current = None
    for index, record in enumerate(siblings):
        if is_mask(record) or record.get("shouldBreakMaskChain"):
            current = None
        masks.append(current)
        if is_mask(record):
            current = index
    return masks


def is_mask(record: Record) -> bool:
    return bool(record.get("hasClippingMask"))
