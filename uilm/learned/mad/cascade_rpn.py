"""The two-stage region proposal network with adaptive convolution (Vu et al., 2019)."""

import torch
from detectron2.config import CfgNode
from detectron2.layers import ShapeSpec
from detectron2.modeling import PROPOSAL_GENERATOR_REGISTRY, build_anchor_generator
from detectron2.modeling.box_regression import Box2BoxTransform
from detectron2.structures import Boxes, ImageList, Instances, pairwise_iou
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import nms

from .sampling import AdaptiveConv, Pyramid
from .targets import ignored_classes, labelled

_RARE = -4.0  # the logit that objectness starts from
_WORST_FORCED_MATCH = 0.1
_ALWAYS_GATED_IN = 256  # cells, so that a small image loses nothing
_GATE_FULL_AT = 0.2  # the objectness from which the gate should be wide open


@PROPOSAL_GENERATOR_REGISTRY.register()
class CascadeRPN(nn.Module):
    """A dilated stage reshapes one square anchor for each cell; a second, aligned with the result, scores it.

    Objectness has a logit for each class, so that an image teaches only the classes that it has labels for.
    The second stage takes half of the time, so a gate may learn to foretell it, and spare it the blank cells.
    """

    def __init__(self, cfg: CfgNode, input_shape: dict[str, ShapeSpec]) -> None:
        super().__init__()
        self.rpn, self.mad = cfg.MODEL.RPN, cfg.MODEL.MAD
        self.class_count = cfg.MODEL.ROI_HEADS.NUM_CLASSES
        shapes = [input_shape[name] for name in self.rpn.IN_FEATURES]
        channels = shapes[0].channels
        self.strides = [shape.stride for shape in shapes]
        self.anchor_sizes = [sizes[0] for sizes in cfg.MODEL.ANCHOR_GENERATOR.SIZES]
        self.anchor_generator = build_anchor_generator(cfg, shapes)
        self.first_transform = Box2BoxTransform((10.0, 10.0, 2.0, 2.0))
        self.second_transform = Box2BoxTransform((20.0, 20.0, 10.0, 10.0))

        self.dilated = nn.Conv2d(channels, channels, 3, padding=self.mad.DILATION, dilation=self.mad.DILATION)
        self.first_deltas = nn.Linear(channels, 4)
        self.adaptive = AdaptiveConv(channels)
        self.second_deltas = nn.Linear(channels, 4)
        self.objectness = nn.Linear(channels, self.class_count)
        for layer, bias in ((self.first_deltas, 0.0), (self.second_deltas, 0.0), (self.objectness, _RARE)):
            nn.init.normal_(layer.weight, std=0.01)
            nn.init.constant_(layer.bias, bias)
        self.gate = None
        if self.mad.GATE_SHARE < 1:
            self.gate = nn.Sequential(nn.Linear(channels, channels // 2), nn.ReLU(), nn.Linear(channels // 2, 1))

    def forward(
        self, images: ImageList, features: dict[str, Tensor], targets: list[Instances] | None = None
    ) -> tuple[list[Instances], dict[str, Tensor]]:
        maps = [features[name] for name in self.rpn.IN_FEATURES]
        grids = [grid.tensor for grid in self.anchor_generator(maps)]
        squares = torch.cat(grids)
        levels = torch.cat([torch.full_like(grid[:, 0], level).long() for level, grid in enumerate(grids)])
        pyramid = Pyramid([functional.relu(self.dilated(level)) for level in maps], self.strides)
        count = len(images.image_sizes)
        deltas = self.first_deltas(pyramid.rows).view(count, -1, 4)
        if self.training and not deltas.isfinite().all():
            raise FloatingPointError("the anchors are not finite")

        gates = self.gate(pyramid.rows).view(count, -1) if self.gate else None

        proposals, anchors, logits = [], [], []
        with torch.no_grad():
            for image, size in enumerate(images.image_sizes):
                anchors.append(self.first_transform.apply_deltas(deltas[image], squares))
                cells = slice(None) if gates is None or self.training else self._let_through(gates[image])
                seen = levels[cells]
                scores, boxes = self._second_stage(pyramid, anchors[-1][cells], torch.full_like(seen, image), seen)
                logits.append(scores)
                proposals.append(self._propose(boxes, scores.max(dim=1).values, size))
        if targets is None:
            return proposals, {}

        first = self._first_loss(deltas, squares, levels, targets)
        second, objectness = self._second_losses(pyramid, anchors, logits, levels, targets)
        weight = self.rpn.LOSS_WEIGHT / (self.rpn.BATCH_SIZE_PER_IMAGE * count)
        losses = {
            "loss_rpn_loc_stage0": first * weight * self.rpn.BBOX_REG_LOSS_WEIGHT,
            "loss_rpn_loc_stage1": second * weight * self.rpn.BBOX_REG_LOSS_WEIGHT,
            "loss_rpn_cls": objectness * weight,
        }
        if gates is not None:
            wanted = (torch.stack(logits).amax(dim=2).sigmoid() / _GATE_FULL_AT).clamp(max=1)
            losses["loss_rpn_gate"] = functional.binary_cross_entropy_with_logits(gates.float(), wanted)
        return proposals, losses

    def _let_through(self, gates: Tensor) -> Tensor:
        return gates.argsort(descending=True)[: gates.shape[0] // round(1 / self.mad.GATE_SHARE) + _ALWAYS_GATED_IN]

    def _second_stage(self, pyramid: Pyramid, anchors: Tensor, images: Tensor, levels: Tensor) -> tuple[Tensor, Tensor]:
        aligned = functional.relu(self.adaptive(pyramid, anchors, images, levels))
        boxes = self.second_transform.apply_deltas(self.second_deltas(aligned), anchors)
        return self.objectness(aligned).float(), boxes

    def _propose(self, boxes: Tensor, logits: Tensor, size: tuple[int, int]) -> Instances:
        if self.training:
            best = logits.topk(min(self.rpn.PRE_NMS_TOPK_TRAIN, len(logits))).indices
        else:
            best = logits.argsort(descending=True)[: self.rpn.PRE_NMS_TOPK_TEST]
            # The first always stays, so that no later step meets an empty tensor.
            best = torch.cat([best[:1], best[1:][logits[best[1:]].sigmoid() >= self.mad.MIN_OBJECTNESS]])
        clipped = Boxes(boxes[best])
        clipped.clip(size)
        limit = self.rpn.POST_NMS_TOPK_TRAIN if self.training else self.rpn.POST_NMS_TOPK_TEST
        kept = nms(clipped.tensor, logits[best].sigmoid(), self.rpn.NMS_THRESH)[:limit]
        if self.training:
            kept = kept[clipped[kept].nonempty(1.0)]
        return Instances(size, proposal_boxes=clipped[kept], objectness_logits=logits[best][kept])

    def _first_loss(self, deltas: Tensor, squares: Tensor, levels: Tensor, targets: list[Instances]) -> Tensor:
        images, cells, wanted = [], [], []
        for image, target in enumerate(targets):
            boxes = labelled(target).gt_boxes.tensor
            chosen, matches = self.centre_cells(squares, levels, boxes)
            images.append(torch.full_like(chosen, image))
            cells.append(chosen)
            wanted.append(boxes[matches])
        chosen = torch.cat(cells)
        found = self.first_transform.apply_deltas(deltas[torch.cat(images), chosen], squares[chosen])
        return iou_loss(found, torch.cat(wanted))

    def centre_cells(self, squares: Tensor, levels: Tensor, boxes: Tensor) -> tuple[Tensor, Tensor]:
        """The anchor-free metric: return the cells that are positives of the first stage, and the box of each.

        A box owns the cells of its level that touch its centre region. A cell that also touches
        the ignore region of a smaller box, but not that one's centre, is left out as ambiguous.
        """
        if not len(boxes):
            return levels[:0], levels[:0]
        sides = boxes[:, 2:] - boxes[:, :2]
        areas = sides.prod(dim=1)
        box_levels = (areas.sqrt()[:, None] / boxes.new_tensor(self.anchor_sizes)).log().abs().argmin(dim=1)
        distances = ((squares[:, :2] + squares[:, 2:])[None] - (boxes[:, :2] + boxes[:, 2:])[:, None]).abs()
        gaps = (distances - boxes.new_tensor(self.strides)[box_levels, None, None]) / sides[:, None]
        reach = torch.maximum(gaps[..., 0], gaps[..., 1]).masked_fill(box_levels[:, None] != levels, torch.inf)
        claims = torch.where(reach <= self.mad.IGNORE_REGION, areas[:, None], torch.inf)
        smallest, matches = torch.where(reach <= self.mad.CENTRE_REGION, claims, torch.inf).min(dim=0)
        cells = (smallest.isfinite() & (smallest <= claims.amin(dim=0))).nonzero()[:, 0]
        return cells, matches[cells]

    def _second_losses(
        self, pyramid: Pyramid, anchors: list[Tensor], logits: list[Tensor], levels: Tensor, targets: list[Instances]
    ) -> tuple[Tensor, Tensor]:
        """Run the second stage again, now with gradients, on the few anchors that the losses look at."""
        parts = []
        for image, target in enumerate(targets):
            cells, wanted, classes, known = self._sample(anchors[image], logits[image], target)
            parts.append((anchors[image][cells], torch.full_like(cells, image), levels[cells], wanted, classes, known))
        sampled, images, sampled_levels, wanted, classes, known = (torch.cat(part) for part in zip(*parts, strict=True))
        scores, boxes = self._second_stage(pyramid, sampled, images, sampled_levels)
        objectness = functional.binary_cross_entropy_with_logits(scores, classes, known, reduction="sum")
        return iou_loss(boxes[classes.any(dim=1)], wanted), objectness

    def _sample(self, anchors: Tensor, logits: Tensor, target: Instances) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The anchor-based metric: return cells (positives first), the positives' boxes, and classes with a mask."""
        truth = labelled(target)
        low, high = self.rpn.IOU_THRESHOLDS
        overlap, matches = torch.zeros_like(anchors[:, 0]), torch.zeros_like(anchors[:, 0]).long()
        if len(truth):
            ious = pairwise_iou(truth.gt_boxes, Boxes(anchors))
            overlap, matches = ious.max(dim=0)
            closest, cells = ious.max(dim=1)
            forced = (closest > _WORST_FORCED_MATCH).nonzero()[:, 0]
            overlap[cells[forced]], matches[cells[forced]] = 1.0, forced
        room = self.rpn.BATCH_SIZE_PER_IMAGE
        positives = _shuffled((overlap >= high).nonzero()[:, 0])[: int(room * self.rpn.POSITIVE_FRACTION)]
        room -= len(positives)

        known = ~ignored_classes(target, anchors, self.class_count)
        negatives = ((overlap < low) & known.any(dim=1)).nonzero()[:, 0]
        hardness = logits.masked_fill(~known, -torch.inf).amax(dim=1)[negatives]
        negatives = negatives[hardness.argsort(descending=True)]
        hard = int(room * self.mad.HARD_NEGATIVE_SHARE)
        cells = torch.cat([positives, negatives[:hard], _shuffled(negatives[hard:])[: room - hard]])

        known[positives] = True
        classes = torch.zeros_like(logits)
        classes[positives, truth.gt_classes[matches[positives]]] = 1.0
        return cells, truth.gt_boxes.tensor[matches[positives]], classes[cells], known[cells].float()


def iou_loss(found: Tensor, wanted: Tensor) -> Tensor:
    """Return the sum of 1 - IoU over pairs of (N, 4) boxes."""
    sides = torch.minimum(found[:, 2:], wanted[:, 2:]) - torch.maximum(found[:, :2], wanted[:, :2])
    shared = sides.clamp(min=0)[:, 0] * sides.clamp(min=0)[:, 1]
    return (1 - shared / (Boxes(found).area() + Boxes(wanted).area() - shared + 1e-6)).sum()


def _shuffled(values: Tensor) -> Tensor:
    return values[torch.randperm(len(values), device=values.device)]
