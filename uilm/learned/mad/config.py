"""Detectron2's configuration with MAD's keys. Presets are plain YAML, and none of it is ever executed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from detectron2.config import CfgNode, get_cfg

from ...errors import InputError
from ...files import read_input

PRESETS = Path(__file__).parents[1] / "presets"


def default_config() -> CfgNode:
    cfg = get_cfg()
    # "spatial" lays the boundary map over the image; "feature" runs both through the backbone and joins their
    # features; "none" leaves the map out.
    cfg.MODEL.FUSION = "spatial"

    cfg.MODEL.TIMM = CfgNode()
    cfg.MODEL.TIMM.NAME = "resnet50.a1_in1k"
    cfg.MODEL.TIMM.PRETRAINED = True
    cfg.MODEL.TIMM.FROZEN_NORM = True
    cfg.MODEL.TIMM.DROP_LAST_BLOCK = False  # a MobileNet's last block only widens features for its classifier
    cfg.MODEL.FPN.SMOOTH_FINEST = True

    cfg.MODEL.MAD = CfgNode()
    cfg.MODEL.MAD.DILATION = 3
    cfg.MODEL.MAD.CENTRE_REGION = 0.2
    cfg.MODEL.MAD.IGNORE_REGION = 0.5
    cfg.MODEL.MAD.HARD_NEGATIVE_SHARE = 0.0
    cfg.MODEL.MAD.MIN_OBJECTNESS = 0.0  # at test time
    cfg.MODEL.MAD.GATE_SHARE = 1.0  # of the cells that reach the RPN's second stage at test time
    cfg.MODEL.MAD.STAGE_WEIGHTS = (1.0, 0.5, 0.25)
    cfg.MODEL.MAD.ROI_CONTEXT = 1.0  # a box is pooled at this multiple of its size
    cfg.MODEL.MAD.FINEST_ROI = 112  # boxes under this size are pooled from the finest level

    cfg.INPUT.ZOOM = 1.0  # a multiple of the working scale
    cfg.INPUT.CROP_SHAPE = (384, 384)  # height, width
    cfg.INPUT.AUGMENT = True  # scale, flips, colour, compression
    cfg.INPUT.DROP_LAYERS = True  # the paper's dynamic augmentation
    cfg.INPUT.MAP_SHARE = 0.8  # of the crops from drafts, which would otherwise never be seen bare
    cfg.INPUT.CARD_SHARE = 0.35  # of the crops from a data set that has both classes
    cfg.INPUT.OTHER_SHARE = 0.2  # of the crops from a data set that has further classes

    cfg.SOLVER.OPTIMIZER = "SGD"  # or "AdamW"
    cfg.SOLVER.DECAY = "steps"  # by GAMMA at each of DECAY_AT, or "linear" from the first of them
    cfg.SOLVER.DECAY_AT = (8 / 12, 11 / 12)  # shares of the budget
    cfg.SOLVER.MAX_GRADIENT_NORM = 35.0
    cfg.SOLVER.EMA_DECAY = 0.0
    return cfg


def load_config(preset: str | Path = "lite", overrides: dict[str, Any] | None = None) -> CfgNode:
    """Return a preset's configuration, or that of a YAML file, with `overrides` such as {"MODEL.FUSION": "none"}."""
    return with_overrides(default_config(), _read_preset(preset, Path()) | (overrides or {}))


def _read_preset(preset: str | Path, folder: Path) -> dict[str, Any]:
    """Read it here, since Detectron2's reader would evaluate a `.py` base and download one that is a URL."""
    names = sorted(path.stem for path in PRESETS.glob("*.yaml"))
    path = PRESETS / f"{preset}.yaml" if preset in names else folder / preset
    if not path.is_file():
        raise InputError("there is no such preset", f"Name a YAML file or one of {', '.join(names)}", preset)
    try:
        settings = dict(_leaves(yaml.safe_load(read_input(path))))
        base = settings.pop("_BASE_", None)
        return (_read_preset(base, path.parent) if base else {}) | settings
    except (AttributeError, RecursionError, TypeError, yaml.YAMLError) as error:
        raise InputError(f"not a usable preset ({_first_line(error)})", f"Compare it with {PRESETS}", path) from error


def with_overrides(cfg: CfgNode, overrides: dict[str, Any]) -> CfgNode:
    cfg = cfg.clone()
    for key, value in overrides.items():
        try:
            cfg.merge_from_list([key, value])
        except (AssertionError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"cannot set {key} ({_first_line(error)})", f"See the keys in {PRESETS}") from error
    for value, allowed in (
        (cfg.MODEL.FUSION, ("spatial", "feature", "none")),
        (cfg.SOLVER.OPTIMIZER, ("SGD", "AdamW")),
        (cfg.SOLVER.DECAY, ("steps", "linear")),
    ):
        if value not in allowed:
            raise InputError(f"the setting {value!r} is unknown", f"Choose one of {', '.join(allowed)}")
    # Under feature fusion the map travels as three more channels, normalised like the image's.
    copies = 2 if cfg.MODEL.FUSION == "feature" else 1
    cfg.MODEL.PIXEL_MEAN = cfg.MODEL.PIXEL_MEAN[:3] * copies
    cfg.MODEL.PIXEL_STD = cfg.MODEL.PIXEL_STD[:3] * copies
    return cfg


def overrides_of(cfg: CfgNode) -> dict[str, Any]:
    """Return what sets `cfg` apart from the defaults, which is how weights files and checkpoints store it."""
    defaults = dict(_leaves(default_config()))
    return {key: value for key, value in _leaves(cfg) if value != defaults[key]}


def _leaves(node: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in node.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
