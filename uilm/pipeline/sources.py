"""Any input file to an outcome."""

from pathlib import Path

from ..errors import InputError
from ..images import IMAGE_SUFFIXES
from .inputs import is_unzipped_draft
from .outcome import Outcome
from .settings import Settings

DRAFT_SUFFIXES = frozenset({".sketch", ".fig"})
SOURCE_SUFFIXES = DRAFT_SUFFIXES | frozenset(IMAGE_SUFFIXES)


def is_draft(path: Path) -> bool:
    return path.suffix.lower() in DRAFT_SUFFIXES or is_unzipped_draft(path)


def merge_source(path: Path, settings: Settings, layers: Path | None = None) -> Outcome:
    """Merge a draft, a screenshot, or a screenshot with its list of `layers`. Nothing is written."""
    # Imported here, so that a draft does not wait for OpenCV.
    if layers and is_draft(path):
        raise InputError("a draft has its own layers", "Pass --layers with a screenshot only", path)
    if layers:
        from .layer_lists import merge_layer_list

        return merge_layer_list(path, layers, settings)
    if not is_draft(path):
        from .screens import merge_screenshot

        return merge_screenshot(path, settings)
    from .designs import merge_draft

    return merge_draft(path, settings)
