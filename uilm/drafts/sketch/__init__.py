"""Sketch files: the only code that knows their keys. It reads them to the document, and writes groups back."""

from .draft import SketchDraft

__all__ = ["SketchDraft"]
