"""From the cases of a task to its figures, with bootstrap intervals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from ..datasets import Sample
from ..detections import CLASSES, GRAPHIC, Detections
from ..result import ComponentKind
from .cases import Case
from .coco import average_precisions
from .matching import THRESHOLDS

RESAMPLES = 2000
CONFIDENCE = 0.95
_FEWEST_SOURCES = 5  # resampling fewer gives intervals that are far too narrow
_TOTALS = ("labelled", "images_before", "images_after", "damaged")
Weights = dict[str, int]  # a weighted sum of counts


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    resampled: np.ndarray | None = None  # its value in each resample; NaN where it has none

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.resampled is None:
            return None
        low, high = np.nanquantile(self.resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]).tolist()
        return low, high

    def __sub__(self, other: "Figure") -> "Figure":
        """Contenders meet the same resamples, so a difference has an interval of its own, and a narrower one."""
        if self.resampled is None or other.resampled is None:
            return Figure(self.value - other.value)
        return Figure(self.value - other.value, self.resampled - other.resampled)


def _ratios() -> dict[str, tuple[Weights, Weights]]:
    ratios = {}
    for at in ("", *(f"@{threshold}" for threshold in THRESHOLDS)):
        hits, false = f"hits{at}", f"false{at}"
        ratios[f"precision{at}"] = {hits: 1}, {hits: 1, false: 1}
        ratios[f"recall{at}"] = {hits: 1}, {"labelled": 1}
        ratios[f"f1{at}"] = {hits: 2}, {hits: 1, false: 1, "labelled": 1}
        ratios[f"mean_iou{at}"] = {f"iou{at}": 1}, {hits: 1}
    ratios["mean_layers_iou"] = {"layers_iou": 1}, {"labelled": 1}
    ratios["text_swallowed"] = {"swallowed": 1}, {"texts": 1}
    return ratios


def figures_of(cases: Sequence[Case], contender: str, *, with_map: bool) -> dict[str, Figure]:
    """Return what can be measured of one contender on these cases. A ratio of nothing is left out."""
    by_source: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        by_source[case.source].update(case.attempts[contender].verdict.counts)
    counted = sorted(set().union(*by_source.values()))
    counts = np.array([[tally[name] for name in counted] for tally in by_source.values()], float)
    rng = np.random.default_rng(0)  # the same resamples for every contender and every run
    resampled = np.array([counts[rng.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(RESAMPLES)])
    ratios = {name: parts for name, parts in _ratios().items() if parts[0].keys() <= set(counted)}
    ratios |= {f"recall_{kind}": ({f"hits/{kind}": 1}, {f"labelled/{kind}": 1}) for kind in ComponentKind}
    figures = {}
    for name, parts in ratios.items():
        top, bottom = (np.array([weights.get(one, 0) for one in counted]) for weights in parts)
        if sources := np.count_nonzero(counts @ bottom):
            with np.errstate(invalid="ignore"):
                spread = resampled @ top / (resampled @ bottom) if sources >= _FEWEST_SOURCES else None
            figures[name] = Figure(float((counts @ top).sum() / (counts @ bottom).sum()), spread)
    figures |= {name: Figure(int(counts[:, counted.index(name)].sum())) for name in _TOTALS if name in counted}
    if times := [seconds for case in cases if (seconds := case.attempts[contender].seconds) is not None]:
        figures["median_ms"] = Figure(1000 * median(times))
    return figures | (_coco_figures(cases, contender) if with_map else {})


def _coco_figures(cases: Sequence[Case], contender: str) -> dict[str, Figure]:
    results = []
    for case in cases:
        attempt = case.attempts[contender]
        classes = np.full(len(attempt.wanted), CLASSES.index(GRAPHIC))  # a task has one class, whichever it is
        sample = Sample(np.empty((0, 0, 3), np.uint8), None, attempt.wanted, classes, (case.ignored,) * len(CLASSES))
        results.append((sample, Detections(attempt.found.boxes, GRAPHIC, attempt.found.scores)))
    found = average_precisions(results, GRAPHIC)
    return {name: Figure(value) for name in ("mAP", "AP50", "AP75") if (value := found[name]) is not None}
