"""Detectron2's Faster R-CNN, Cascade R-CNN and RetinaNet, changed only to leave unlabelled things out of the loss."""

from typing import Any

import torch
from detectron2.config import CfgNode
from detectron2.layers import ShapeSpec
from detectron2.modeling import (
    META_ARCH_REGISTRY,
    PROPOSAL_GENERATOR_REGISTRY,
    ROI_HEADS_REGISTRY,
    RetinaNet,
    StandardROIHeads,
)
from detectron2.modeling.proposal_generator import RPN
from detectron2.modeling.roi_heads import FastRCNNOutputLayers
from detectron2.modeling.roi_heads.cascade_rcnn import CascadeROIHeads
from detectron2.structures import Boxes, Instances
from torch import Tensor
from torch.nn import functional

from .targets import ignored_classes, labelled

_LEFT_OUT = -1e4  # a logit that takes no share of a softmax
_SMALLEST_CARD = 40  # pixels at the working scale


def leave_out_ignored(labels: Tensor, background: int, anchors: Tensor, target: Instances, zoom: float) -> Tensor:
    """Mark as -1 the background anchors at which something unlabelled could be. A small one is no card or picture."""
    ignored = ignored_classes(target, anchors, int(target.gt_classes.max()) + 1)
    large = (anchors[:, 2:] - anchors[:, :2]).amin(dim=1) >= _SMALLEST_CARD * zoom
    return labels.masked_fill((labels == background) & (ignored[:, 0] | (ignored.any(dim=1) & large)), -1)


@PROPOSAL_GENERATOR_REGISTRY.register()
class PartialLabelRPN(RPN):
    def __init__(self, cfg: CfgNode, input_shape: dict[str, ShapeSpec]) -> None:
        super().__init__(cfg, input_shape)
        self.zoom = cfg.INPUT.ZOOM

    def label_and_sample_anchors(self, anchors: list[Boxes], targets: list[Instances]) -> tuple[list, list]:
        labels, boxes = super().label_and_sample_anchors(anchors, [labelled(target) for target in targets])
        every = Boxes.cat(anchors).tensor
        pairs = zip(labels, targets, strict=True)
        return [leave_out_ignored(row, 0, every, target, self.zoom) for row, target in pairs], boxes


@META_ARCH_REGISTRY.register()
class PartialLabelRetinaNet(RetinaNet):
    def __init__(self, cfg: CfgNode) -> None:
        super().__init__(cfg)
        self.zoom = cfg.INPUT.ZOOM

    def label_anchors(self, anchors: list[Boxes], targets: list[Instances]) -> tuple[list, list]:
        labels, boxes = super().label_anchors(anchors, [labelled(target) for target in targets])
        every = Boxes.cat(anchors).tensor
        pairs = zip(labels, targets, strict=True)
        return [leave_out_ignored(row, self.num_classes, every, target, self.zoom) for row, target in pairs], boxes


class PartialLabelOutputs(FastRCNNOutputLayers):
    """Takes a background box's ignored classes out of the softmax, so that they are neither raised nor lowered."""

    def losses(self, predictions: tuple[Tensor, Tensor], proposals: list[Instances]) -> dict[str, Tensor]:
        scores, deltas = predictions
        ignored = functional.pad(torch.cat([image.ignored_classes for image in proposals]), (0, 1))
        return super().losses((scores.float().masked_fill(ignored, _LEFT_OUT), deltas.float()), proposals)


def _with_ignored_classes(proposals: list[Instances], targets: list[Instances], class_count: int) -> list[Instances]:
    for image, target in zip(proposals, targets, strict=True):
        background = (image.gt_classes == class_count)[:, None]
        image.ignored_classes = ignored_classes(target, image.proposal_boxes.tensor, class_count) & background
    return proposals


@ROI_HEADS_REGISTRY.register()
class PartialLabelROIHeads(StandardROIHeads):
    @classmethod
    def _init_box_head(cls, cfg: CfgNode, input_shape: dict[str, ShapeSpec]) -> dict[str, Any]:
        parts = super()._init_box_head(cfg, input_shape)
        return parts | {"box_predictor": PartialLabelOutputs(cfg, parts["box_head"].output_shape)}

    def label_and_sample_proposals(self, proposals: list[Instances], targets: list[Instances]) -> list[Instances]:
        sampled = super().label_and_sample_proposals(proposals, [labelled(target) for target in targets])
        return _with_ignored_classes(sampled, targets, self.num_classes)


@ROI_HEADS_REGISTRY.register()
class PartialLabelCascadeROIHeads(CascadeROIHeads, PartialLabelROIHeads):
    @classmethod
    def _init_box_head(cls, cfg: CfgNode, input_shape: dict[str, ShapeSpec]) -> dict[str, Any]:
        parts = super()._init_box_head(cfg, input_shape)
        predictors = [
            PartialLabelOutputs(cfg, head.output_shape, box2box_transform=plain.box2box_transform)
            for head, plain in zip(parts["box_heads"], parts["box_predictors"], strict=True)
        ]
        return parts | {"box_predictors": predictors}

    def _match_and_label_boxes(
        self, proposals: list[Instances], stage: int, targets: list[Instances]
    ) -> list[Instances]:
        matched = super()._match_and_label_boxes(proposals, stage, [labelled(target) for target in targets])
        return _with_ignored_classes(matched, targets, self.num_classes)
