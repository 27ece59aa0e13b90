"""The region proposal network of GA-Faster R-CNN (Wang et al., 2019), a baseline."""

import torch
from detectron2.config import CfgNode
from detectron2.layers import ShapeSpec
from detectron2.modeling import PROPOSAL_GENERATOR_REGISTRY
from detectron2.structures import Boxes, ImageList, Instances, pairwise_iou
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import sigmoid_focal_loss

from .baselines import PartialLabelRPN, leave_out_ignored
from .sampling import Pyramid
from .targets import labelled

_LEAST_LOCATION = 0.01  # the chance of a centre, under which a cell gets no anchor at test time
_LARGEST_STRETCH = 4.0  # of an anchor's side, as a natural logarithm
_SHAPE_BETA = 0.2  # where the shape loss turns from square to linear
# The best IoU that any shape could give a cell is estimated from these nine.
_TRIAL_SCALES, _TRIAL_RATIOS = (2 ** (-1 / 3), 1, 2 ** (1 / 3)), (0.5, 1, 2)
_TAPS = [(across, down) for down in (-1, 0, 1) for across in (-1, 0, 1)]


class FeatureAdaption(nn.Module):
    """A 3×3 deformable convolution whose offsets are a linear function of the anchor's shape."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.offsets = nn.Linear(2, 2 * len(_TAPS), bias=False)
        self.kernel = nn.Linear(len(_TAPS) * channels, channels)
        nn.init.normal_(self.offsets.weight, std=0.1)
        nn.init.kaiming_normal_(self.kernel.weight, nonlinearity="relu")
        nn.init.zeros_(self.kernel.bias)

    def forward(self, pyramid: Pyramid, centres: Tensor, shapes: Tensor, image: int, levels: Tensor) -> Tensor:
        """Return (N, C) features for cells with (N, 2) centres in pixels and (N, 2) shapes."""
        taps = centres.new_tensor(_TAPS) + self.offsets(shapes).float().view(-1, len(_TAPS), 2)
        points = (centres[:, None] + taps * pyramid.strides[levels][:, None, None]).view(-1, 2)
        levels = levels[:, None].expand(-1, len(_TAPS)).flatten()
        # A box of no size is read at one point.
        read = pyramid.read(points.repeat(1, 2), torch.full_like(levels, image), levels, points.new_zeros(1))
        return self.kernel(read.view(-1, self.kernel.in_features))


@PROPOSAL_GENERATOR_REGISTRY.register()
class GuidedAnchorRPN(PartialLabelRPN):
    """Learns which cells get an anchor, and its shape. The plain RPN's head then runs on features adapted to that."""

    def __init__(self, cfg: CfgNode, input_shape: dict[str, ShapeSpec]) -> None:
        super().__init__(cfg, input_shape)
        channels = input_shape[self.in_features[0]].channels
        self.strides = [input_shape[name].stride for name in self.in_features]
        self.anchor_sizes = [sizes[0] for sizes in cfg.MODEL.ANCHOR_GENERATOR.SIZES]
        self.centre_region, self.ignore_region = cfg.MODEL.MAD.CENTRE_REGION, cfg.MODEL.MAD.IGNORE_REGION
        self.location, self.shape = nn.Linear(channels, 1), nn.Linear(channels, 2)
        self.adaption = FeatureAdaption(channels)
        for layer, bias in ((self.location, torch.tensor(_LEAST_LOCATION).logit().item()), (self.shape, 0.0)):
            nn.init.normal_(layer.weight, std=0.01)
            nn.init.constant_(layer.bias, bias)

    def forward(
        self, images: ImageList, features: dict[str, Tensor], targets: list[Instances] | None = None
    ) -> tuple[list[Instances], dict[str, Tensor]]:
        maps = [features[name] for name in self.in_features]
        grids = [grid.tensor for grid in self.anchor_generator(maps)]
        squares = torch.cat(grids)
        levels = torch.cat([torch.full_like(grid[:, 0], level).long() for level, grid in enumerate(grids)])
        pyramid, count = Pyramid([self.rpn_head.conv(level) for level in maps], self.strides), len(images.image_sizes)
        locations = self.location(pyramid.rows).float().view(count, -1)
        shapes = self.shape(pyramid.rows).float().view(count, -1, 2).clamp(-_LARGEST_STRETCH, _LARGEST_STRETCH)

        proposals, losses = [], []
        for image, size in enumerate(images.image_sizes):
            cells = slice(None) if self.training else _likely_cells(locations[image])
            centres, sides = _centres_and_sides(squares[cells])
            shape = shapes[image][cells].detach()
            anchors = [Boxes(_boxes(centres, sides * shape.exp()))]
            adapted = functional.relu(self.adaption(pyramid, centres, shape, image, levels[cells]))[:, :, None, None]
            logits = [self.rpn_head.objectness_logits(adapted).float().view(1, -1)]
            deltas = [self.rpn_head.anchor_deltas(adapted).float().view(1, -1, 4)]
            proposals += self.predict_proposals(anchors, logits, deltas, [size])
            if targets is not None:
                labels, boxes = self.label_and_sample_anchors(anchors, [targets[image]])
                guidance = {
                    "loss_rpn_location": self._location_loss(locations[image], squares, levels, targets[image]),
                    "loss_rpn_shape": self._shape_loss(shapes[image], squares, labelled(targets[image]).gt_boxes),
                }
                losses.append(self.losses(anchors, logits, labels, deltas, boxes) | guidance)
        return proposals, {name: sum(one[name] for one in losses) / count for name in (losses[0] if losses else ())}

    def location_labels(self, squares: Tensor, levels: Tensor, boxes: Tensor) -> Tensor:
        """Return 1 for the cells that touch a box's centre region on its level, -1 for those left out, and else 0.

        Left out are those that touch its ignore region, on its level and the two beside it.
        """
        centres, sides = _centres_and_sides(boxes)
        box_levels = (sides.prod(dim=1).sqrt()[:, None] / boxes.new_tensor(self.anchor_sizes)).log().abs().argmin(dim=1)
        distances = 2 * (_centres_and_sides(squares)[0] - centres[:, None]).abs()
        reach = ((distances - boxes.new_tensor(self.strides)[levels, None]) / sides[:, None]).amax(dim=2)
        apart = (box_levels[:, None] - levels).abs()
        left_out = ((reach <= self.ignore_region) & (apart <= 1)).any(dim=0)
        return torch.where(((reach <= self.centre_region) & (apart == 0)).any(dim=0), 1, -left_out.long())

    def _location_loss(self, logits: Tensor, squares: Tensor, levels: Tensor, target: Instances) -> Tensor:
        labels = self.location_labels(squares, levels, labelled(target).gt_boxes.tensor)
        labels = leave_out_ignored(labels, 0, squares, target, self.zoom)
        known = labels >= 0
        return sigmoid_focal_loss(logits[known], labels[known].float(), reduction="sum") / (labels > 0).sum().clamp(
            min=1
        )

    def _shape_loss(self, shapes: Tensor, squares: Tensor, boxes: Boxes) -> Tensor:
        """The bounded IoU loss on width and height, at the cells where some shape would match a box."""
        centres, sides = _centres_and_sides(squares)
        trials = [(scale / ratio**0.5, scale * ratio**0.5) for scale in _TRIAL_SCALES for ratio in _TRIAL_RATIOS]
        ious = [pairwise_iou(boxes, Boxes(_boxes(centres, sides * sides.new_tensor(trial)))) for trial in trials]
        best = torch.stack(ious).amax(dim=0)
        matches, labels = self.anchor_matcher(best)
        cells = ((labels == 1) & (best > 0).any(dim=0)).nonzero()[:, 0]
        stretches = (_centres_and_sides(boxes.tensor[matches[cells]])[1] / sides[cells]).log()
        misfit = 1 - (-(shapes[cells] - stretches).abs()).exp()  # the smaller side over the larger
        loss = functional.smooth_l1_loss(misfit, torch.zeros_like(misfit), beta=_SHAPE_BETA, reduction="sum")
        return loss / max(len(cells), 1)


def _likely_cells(logits: Tensor) -> Tensor:
    """The likeliest always stays, so that no later step meets an empty tensor."""
    order = logits.argsort(descending=True)
    return torch.cat([order[:1], order[1:][logits[order[1:]].sigmoid() >= _LEAST_LOCATION]])


def _centres_and_sides(boxes: Tensor) -> tuple[Tensor, Tensor]:
    return (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]


def _boxes(centres: Tensor, sides: Tensor) -> Tensor:
    return torch.cat([centres - sides / 2, centres + sides / 2], dim=1)
