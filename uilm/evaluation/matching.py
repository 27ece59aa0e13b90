"""Answers against labels on one screen: boxes by their overlap, groups by their layers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..boxes import Boxes
from ..classical.overlap import ious
from ..datasets import Ignored
from ..datasets.draft_labels import Group
from ..detections import Detections
from .cases import Verdict

LOOSE, TIGHT = THRESHOLDS = (0.5, 0.9)


def match_boxes(
    wanted: Boxes, found: Detections, ignored: Ignored, threshold: float, kinds: Sequence[str] = ()
) -> Verdict:
    """Give each box, best score first, the open label that it overlaps most, if their IoU reaches `threshold`.

    A box that gets none is wrong, unless the labels are silent there. `kinds` has one entry for each label, or none.
    """
    overlaps = ious(found.boxes, wanted)
    right, missed, total = np.zeros(len(found), bool), np.ones(len(wanted), bool), 0.0
    for index in np.argsort(-found.scores, kind="stable"):
        offers = overlaps[index] * missed
        if offers.max(initial=0) >= threshold:
            right[index], missed[offers.argmax()] = True, False
            total += offers.max()
    wrong = ~right & ~ignored.covers(found.boxes)
    counts = {f"hits@{threshold}": right.sum(), f"false@{threshold}": wrong.sum(), f"iou@{threshold}": total}
    return Verdict(Counter(counts | _label_counts(missed, kinds)), right, wrong, missed)


def judge_boxes(
    wanted: Boxes, found: Detections, ignored: Ignored, threshold: float, kinds: Sequence[str] = ()
) -> Verdict:
    """Return the verdict at `threshold`, with the counts at the other thresholds too."""
    verdicts = {one: match_boxes(wanted, found, ignored, one, kinds) for one in THRESHOLDS}
    counts = {name: count for one in (*THRESHOLDS, threshold) for name, count in verdicts[one].counts.items()}
    return replace(verdicts[threshold], counts=Counter(counts))


def match_groups(
    wanted: Sequence[Group], found: Sequence[frozenset[str]], either: Sequence[frozenset[str]], kinds: Sequence[str]
) -> Verdict:
    """A group is right if its layers are exactly a label's, optional ones aside. One inside an `either` set is free."""
    overlaps = np.array(
        [[_overlap(group.layers, layers - group.optional) for layers in found] for group in wanted]
    ).reshape(len(wanted), len(found))
    right, missed = overlaps.max(axis=0, initial=0) == 1, overlaps.max(axis=1, initial=0) < 1
    wrong = ~right & np.array([not any(layers <= free for free in either) for layers in found], bool)
    counts = {"hits": right.sum(), "false": wrong.sum(), "layers_iou": overlaps.max(axis=1, initial=0).sum()}
    return Verdict(Counter(counts | _label_counts(missed, kinds)), right, wrong, missed)


def _overlap(a: frozenset[str], b: frozenset[str]) -> float:
    return len(a & b) / len(a | b)


def _label_counts(missed: np.ndarray, kinds: Sequence[str]) -> dict[str, int]:
    hit = [f"hits/{kind}" for kind, lost in zip(kinds, missed, strict=False) if not lost]
    return {"labelled": len(missed), **Counter(f"labelled/{kind}" for kind in kinds), **Counter(hit)}
