"""The ways to find components."""

from enum import StrEnum


class Method(StrEnum):
    CLASSICAL = "classical"  # rules over geometry or pixels, with no weights
    LEARNED = "learned"  # the MAD detector
    FUSED = "fused"  # both, and on layers a learned scorer


DEFAULT_METHOD = Method.FUSED
