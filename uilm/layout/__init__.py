"""Rows and columns from plain geometry, for drafts and screenshots alike."""

from .grouping import arrange

__all__ = ["arrange"]
