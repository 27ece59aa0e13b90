"""Opening a design file of any format."""

from pathlib import Path

from ..files import StrPath, read_input
from .document import Draft

FIGMA_SUFFIXES = frozenset({".fig", ".json", ".jam", ".deck"})  # FigJam and Slides, to be refused by name


def read_draft(path: StrPath) -> Draft:
    """Read a design file.

    Parameters
    ----------
    path : str or Path
        A Sketch file of any generation since Sketch 43, a Figma `.fig` file, or a `.json` response of Figma's
        REST API.

    Returns
    -------
    Draft

    Raises
    ------
    InputError
        For any other file.

    Examples
    --------
    >>> len(read_draft("examples/shop.sketch").boards) > 0
    True
    """
    if Path(path).suffix.lower() in FIGMA_SUFFIXES:
        from .figma import read_figma

        return read_figma(path)
    from .sketch import SketchDraft

    return SketchDraft(read_input(path), path)
