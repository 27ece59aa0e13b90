"""MAD's cascade box regressor: Detectron2's cascade, with weighted stages and pooling that sees around a box."""

from typing import Any

import torch
from detectron2.config import CfgNode
from detectron2.layers import ShapeSpec
from detectron2.modeling import ROI_HEADS_REGISTRY
from detectron2.structures import Boxes, Instances
from torch import Tensor, nn
from torch.nn import functional

from .baselines import PartialLabelCascadeROIHeads
from .sampling import Pyramid


class ContextPooler(nn.Module):
    """RoIAlign over a box and its surroundings, which tell an icon from a letter and show where a card ends."""

    def __init__(self, cfg: CfgNode) -> None:
        super().__init__()
        self.context, self.finest = cfg.MODEL.MAD.ROI_CONTEXT, cfg.MODEL.MAD.FINEST_ROI
        self.samples = cfg.MODEL.ROI_BOX_HEAD.POOLER_SAMPLING_RATIO
        self.points = cfg.MODEL.ROI_BOX_HEAD.POOLER_RESOLUTION * self.samples
        self.coarsest = len(cfg.MODEL.ROI_HEADS.IN_FEATURES) - 1

    def forward(self, features: list[Pyramid], box_lists: list[Boxes]) -> Tensor:
        boxes = torch.cat([part.tensor for part in box_lists])
        images = torch.cat([torch.full_like(part.tensor[:, 0], index).long() for index, part in enumerate(box_lists)])
        sizes = Boxes(boxes).area().clamp(min=1).sqrt()
        levels = (torch.log2(sizes / self.finest) + 1).floor().clamp(0, self.coarsest).long()
        steps = ((torch.arange(self.points, device=boxes.device) + 0.5) / self.points - 0.5) * self.context + 0.5
        pooled = features[0].read(boxes, images, levels, steps).permute(0, 3, 1, 2)
        return pooled if self.samples == 1 else functional.avg_pool2d(pooled, self.samples)


@ROI_HEADS_REGISTRY.register()
class MADROIHeads(PartialLabelCascadeROIHeads):
    def __init__(self, cfg: CfgNode, input_shape: dict[str, ShapeSpec]) -> None:
        super().__init__(cfg, input_shape)
        self.strides = {name: input_shape[name].stride for name in cfg.MODEL.ROI_HEADS.IN_FEATURES}
        self.box_in_features = ["pyramid"]
        self.box_pooler = ContextPooler(cfg)
        for predictor, weight in zip(self.box_predictor, cfg.MODEL.MAD.STAGE_WEIGHTS, strict=True):
            predictor.loss_weight = {"loss_cls": weight, "loss_box_reg": weight * predictor.loss_weight["loss_box_reg"]}

    def _forward_box(
        self, features: dict[str, Tensor], proposals: list[Instances], targets: list[Instances] | None = None
    ) -> Any:
        # One table serves all three stages.
        pyramid = Pyramid([features[name] for name in self.strides], list(self.strides.values()))
        return super()._forward_box({"pyramid": pyramid}, proposals, targets)
