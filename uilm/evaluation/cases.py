"""What a benchmark gathers: each screen of each task, with every contender's attempt at it."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..boxes import Box, Boxes
from ..datasets import Ignored
from ..detections import Detections
from ..images import Pixels

Answer = TypeVar("Answer")


class Task(StrEnum):
    SAVED = "drafts as saved"
    FLATTENED = "drafts flattened"
    DRAWN = "boards as screenshots"
    CARDS = "cards"
    ICONS = "icons"
    GRAPHICS = "graphics"

    @property
    def merges_layers(self) -> bool:
        return self in (Task.SAVED, Task.FLATTENED)


@dataclass(frozen=True, slots=True)
class Verdict:
    """Which answers were right and wrong, and which labels were missed. An answer that is neither is free."""

    counts: Counter[str]
    right: NDArray[np.bool_]
    wrong: NDArray[np.bool_]
    missed: NDArray[np.bool_]

    @property
    def mistakes(self) -> int:
        return int(self.wrong.sum() + self.missed.sum())


@dataclass(frozen=True, slots=True)
class Attempt:
    wanted: Boxes  # the labels; one with optional layers has the box that suits this attempt
    found: Detections
    verdict: Verdict
    seconds: float | None


@dataclass(frozen=True, slots=True)
class Case:
    task: Task
    name: str
    source: str  # the cases of one source are resampled together
    size: tuple[float, float]
    ignored: Ignored
    draw: Callable[[Box, float], Pixels]  # a region, with so many pixels to a unit; it reads the input again
    attempts: dict[str, Attempt] = field(default_factory=dict)


class Stopwatch:
    """Times calls by the wall clock. The first of each name runs twice, so that loading and compiling are left out."""

    def __init__(self) -> None:
        self._warm: set[str] = set()

    def run(self, name: str, call: Callable[[], Answer]) -> tuple[Answer, float]:
        if name not in self._warm:
            call()
            self._warm.add(name)
        start = time.perf_counter()
        return call(), time.perf_counter() - start
