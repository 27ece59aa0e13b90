"""Partly labelled images. What a source leaves unlabelled is never a negative.

Detectron2 hands each component one `Instances` for an image, so the ignored regions travel in it as further rows.
In those, `ignores_above` is a height: a taller candidate that lies mostly in the region is ignored for the
row's class. In the rows of real labels it is NaN.
"""

import torch
from detectron2.structures import Boxes, Instances, pairwise_ioa
from torch import Tensor


def labelled(target: Instances) -> Instances:
    rows = target.ignores_above.isnan()
    return Instances(target.image_size, gt_boxes=target.gt_boxes[rows], gt_classes=target.gt_classes[rows])


def ignored_classes(target: Instances, candidates: Tensor, class_count: int) -> Tensor:
    """Tell, as (N, classes), for which classes each of (N, 4) candidates must not count as a negative."""
    regions = target[~target.ignores_above.isnan()]
    covered = pairwise_ioa(regions.gt_boxes, Boxes(candidates)) > 0.5
    covered &= candidates[:, 3] - candidates[:, 1] > regions.ignores_above[:, None]
    return torch.stack([covered[regions.gt_classes == index].any(dim=0) for index in range(class_count)], dim=1)
