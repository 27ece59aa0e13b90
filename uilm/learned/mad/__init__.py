"""MAD as Detectron2 components. Importing this package needs torch, and registers them by name."""

from . import backbone, baselines, cascade_heads, cascade_rpn, guided_anchoring
from .config import load_config

__all__ = ["backbone", "baselines", "cascade_heads", "cascade_rpn", "guided_anchoring", "load_config"]
