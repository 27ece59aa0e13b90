"""Figma designs: `.fig` files, and responses of the REST API."""

from .draft import FigmaDraft, read_figma

__all__ = ["FigmaDraft", "read_figma"]
