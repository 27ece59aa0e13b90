"""How a merge or a detection is to be done."""

from dataclasses import dataclass
from pathlib import Path

from ..methods import DEFAULT_METHOD, Method


@dataclass(frozen=True, slots=True)
class Settings:
    method: Method = DEFAULT_METHOD
    weights: Path | None = None
    device: str = "cpu"
    min_score: float | None = None  # None: the method's own best threshold
    pages: tuple[str, ...] = ()  # names; with `boards`, empty means all
    boards: tuple[str, ...] = ()  # ids or names
