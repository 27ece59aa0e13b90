"""The ways to find components."""

from enum import StrEnum


class Method(StrEnum):
    CLASSICAL = "classical"  # rules over geometry or pixels, with no weights
    LEARNED = "learned"  # the MAD detector


DEFAULT_METHOD = Method.CLASSICAL
