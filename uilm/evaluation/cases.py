"""What a benchmark gathers: each screen of each task, with every contender's attempt at it."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..boxes import Box, Boxes
from ..detections import Detections
from ..images import Pixels

Returned = TypeVar("Returned")
IsFree = Callable[[Boxes], NDArray[np.bool_]]  # tells the boxes that cost nothing if they hit no label


class Task(StrEnum):
    SAVED = "drafts as saved"
    FLATTENED = "drafts flattened"
    LISTED = "layer lists"
    DRAWN = "boards as screenshots"
    CARDS = "cards"
    ICONS = "icons"
    GRAPHICS = "graphics"
    PICTURES = "pictures"
    TEXT = "text"

    @property
    def merges_layers(self) -> bool:
        return self in (Task.SAVED, Task.FLATTENED, Task.LISTED)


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


class Sweep(NamedTuple):
    """By how much the hits and the false answers change as the threshold falls to each of the `scores`."""

    scores: np.ndarray
    hits: np.ndarray
    false: np.ndarray


@dataclass(frozen=True, slots=True)
class Attempt:
    wanted: Boxes  # the labels; one with two forms has the box that suits this attempt
    found: Detections
    verdict: Verdict
    seconds: float | None
    candidates: Detections | None = None  # what it finds at a low threshold, for mAP
    sweeps: Mapping[str, Sweep] = field(default_factory=dict)  # by the ending of a count's name: "" or "@0.5"


@dataclass(frozen=True, slots=True)
class Case:
    task: Task
    name: str
    source: str  # the cases of one source are resampled together
    size: tuple[float, float]
    is_free: IsFree
    draw: Callable[[Box, float], Pixels]  # a region, with so many pixels to a unit; it reads the input again
    attempts: dict[str, Attempt] = field(default_factory=dict)  # none by a contender that lacks the class


class Stopwatch:
    """Times calls by the wall clock. The first of each name runs twice, so that loading and compiling are left out."""

    def __init__(self) -> None:
        self._warm: set[str] = set()

    def run(self, name: str, call: Callable[[], Returned]) -> tuple[Returned, float]:
        if name not in self._warm:
            call()
            self._warm.add(name)
        start = time.perf_counter()
        return call(), time.perf_counter() - start
