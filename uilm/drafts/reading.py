"""Opening a design file of any format."""

from pathlib import Path

from ..files import StrPath, read_input
from .document import Draft


def read_draft(path: StrPath) -> Draft:
    """Read a design file.

    Parameters
    ----------
    path : str or Path
        A Sketch file of any generation since Sketch 43, or a Figma `.fig` file.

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
    if Path(path).suffix.lower() == ".fig":
        from .figma import read_figma

        return read_figma(path)
    from .sketch import SketchDraft

    return SketchDraft(read_input(path), path)
