"""The writer: put layers into one tagged group without changing the picture, or say why that cannot be done."""

from .edit import Merged, double, merge_layers, rename
from .selection import Declined

__all__ = ["Declined", "Merged", "double", "merge_layers", "rename"]
