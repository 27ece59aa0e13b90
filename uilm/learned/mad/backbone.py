"""A timm network under Detectron2's FPN, with the feature fusion of the boundary prior."""

from typing import Self

import timm
import torch
from detectron2.config import CfgNode
from detectron2.layers import ShapeSpec
from detectron2.modeling import BACKBONE_REGISTRY, FPN, Backbone
from detectron2.modeling.backbone.fpn import LastLevelMaxPool, LastLevelP6P7
from torch import Tensor, nn

from ...errors import SetupError

_STRIDES = {"res2": 4, "res3": 8, "res4": 16, "res5": 32}


class _Float32Conv(nn.Conv2d):
    """On a CPU, the backward pass of a depthwise convolution is up to six times as slow in bfloat16."""

    def forward(self, x: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return super().forward(x.float()).to(x.dtype)


class TimmBackbone(Backbone):
    """The features of a timm network at strides 4 to 32. Everything up to stride 4 stays as it was pretrained."""

    def __init__(self, cfg: CfgNode) -> None:
        super().__init__()
        settings = cfg.MODEL.TIMM
        try:
            self.net = timm.create_model(
                settings.NAME, pretrained=settings.PRETRAINED, features_only=True, out_indices=(1, 2, 3, 4)
            )
        except (OSError, RuntimeError) as error:
            remedy = "Check its name and that huggingface.co can be reached, or fine-tune with --from shipped"
            raise SetupError(f"the backbone {settings.NAME} cannot be loaded", remedy) from error
        if settings.DROP_LAST_BLOCK:
            self.net.blocks[-1] = nn.Identity()
        modules = list(self.net.named_modules())
        finest = self.net.feature_info.module_name()[0]
        last_frozen = max(index for index, (name, _) in enumerate(modules) if f"{name}.".startswith(f"{finest}."))
        self._frozen = [module for _, module in modules[: last_frozen + 1] if list(module.parameters(recurse=False))]
        for module in self._frozen:
            module.requires_grad_(False)
        if settings.FROZEN_NORM:
            self._frozen += [module for _, module in modules if isinstance(module, nn.BatchNorm2d)]
        for _, module in modules:
            if type(module) is nn.Conv2d and module.groups > 1:
                module.__class__ = _Float32Conv

        with torch.no_grad():
            channels = [feature.shape[1] for feature in self.net.eval()(torch.zeros(1, 3, 64, 64))]
        self._out_features = list(cfg.MODEL.FPN.IN_FEATURES)
        self._out_feature_strides = _STRIDES
        self._out_feature_channels = dict(zip(_STRIDES, channels, strict=True))
        self.joins = None
        if cfg.MODEL.FUSION == "feature":
            self.joins = nn.ModuleList(_passing_join(count) for count in channels[-len(self._out_features) :])
        self.train()

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        for module in self._frozen:
            module.eval()
        return self

    def forward(self, x: Tensor) -> dict[str, Tensor]:
        if self.joins is None:
            features = self._features(x)
        else:
            both = self._features(torch.cat([x[:, :3], x[:, 3:]]))
            features = [join(torch.cat(pair.chunk(2), dim=1)) for join, pair in zip(self.joins, both, strict=True)]
        return dict(zip(self._out_features, features, strict=True))

    def _features(self, x: Tensor) -> list[Tensor]:
        features = self.net(x if torch.jit.is_tracing() else x.contiguous(memory_format=torch.channels_last))
        return features[-len(self._out_features) :]


def _passing_join(channels: int) -> nn.Conv2d:
    """Return a convolution over the image's and the map's features that at first passes the image's through."""
    join = nn.Conv2d(2 * channels, channels, 1, bias=False)
    nn.init.dirac_(join.weight)
    return join


@BACKBONE_REGISTRY.register()
def build_timm_fpn_backbone(cfg: CfgNode, input_shape: ShapeSpec) -> FPN:
    channels = cfg.MODEL.FPN.OUT_CHANNELS
    up_to_p7 = "RetinaNet" in cfg.MODEL.META_ARCHITECTURE
    fpn = FPN(
        TimmBackbone(cfg),
        cfg.MODEL.FPN.IN_FEATURES,
        channels,
        norm=cfg.MODEL.FPN.NORM,
        top_block=LastLevelP6P7(channels, channels, in_feature="p5") if up_to_p7 else LastLevelMaxPool(),
    )
    if not cfg.MODEL.FPN.SMOOTH_FINEST:
        # Where only the box heads read stride 4, smoothing and normalising it cost more than their own convolutions.
        fpn.fpn_lateral2.norm = None
        fpn.fpn_output2 = fpn.output_convs[-1] = nn.Identity()
    return fpn
