"""MAD as Detectron2 components. Importing this package needs torch, and registers them by name."""

from . import backbone, baselines, cascade_heads, cascade_rpn
from .config import load_config

__all__ = ["backbone", "baselines", "cascade_heads", "cascade_rpn", "load_config"]
