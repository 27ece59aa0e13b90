"""Any input file to an outcome."""

from dataclasses import replace
from pathlib import Path

from ..drafts.reading import FIGMA_SUFFIXES
from ..errors import InputError
from ..files import read_input
from ..images import IMAGE_SUFFIXES
from ..unzipped import is_unzipped_draft
from .decisions import Decisions
from .outcome import Outcome
from .settings import Settings

DRAFT_SUFFIXES = frozenset({".sketch", ".fig"})  # in a folder; a REST response is an input only when it is named
SOURCE_SUFFIXES = DRAFT_SUFFIXES | frozenset(IMAGE_SUFFIXES)


def is_draft(path: Path) -> bool:
    return is_sketch(path) or path.suffix.lower() in FIGMA_SUFFIXES


def is_sketch(path: Path) -> bool:
    return path.suffix.lower() == ".sketch" or is_unzipped_draft(path)


def merge_source(
    path: Path, settings: Settings, layers: Path | None = None, decisions: Decisions | None = None
) -> Outcome:
    """Merge a draft, a screenshot, or a screenshot with its list of `layers`. Nothing is written."""
    if layers and path.suffix.lower() == ".json" and layers.suffix.lower() in IMAGE_SUFFIXES:
        path, layers = layers, path  # a response and its screenshot, in either order
    if layers and is_draft(path):
        raise InputError("a draft has its own layers", "Pass --layers with a screenshot only", path)
    if decisions:
        stored = decisions.result
        kinds = ("layers",) if layers else ("sketch", "figma") if is_draft(path) else ("screenshot",)
        if stored.source.kind not in kinds:
            raise decisions.foreign_to(path.name)
        is_alike = (stored.method, stored.min_score) == (settings.method, settings.min_score)
        decisions = replace(decisions, is_of_same_method=is_alike)
    outcome = _merge(path, settings, layers, decisions)
    return replace(outcome, result=replace(outcome.result, min_score=settings.min_score))


def _merge(path: Path, settings: Settings, layers: Path | None, decisions: Decisions | None) -> Outcome:
    # Imported here, so that a draft does not wait for OpenCV.
    if is_draft(path):
        from .designs import merge_draft

        return merge_draft(path, settings, decisions)
    if layers:
        from ..drafts.figma.rest import is_response
        from .responses import merge_response

        if is_response(read_input(layers)):
            return merge_response(path, layers, settings, decisions)
    from .correcting import correct_layer_list, correct_screenshot
    from .layer_lists import merge_layer_list
    from .screens import merge_screenshot

    if layers:
        outcome = merge_layer_list(path, layers, settings)
        return correct_layer_list(outcome, decisions) if decisions else outcome
    return correct_screenshot(path, settings, decisions) if decisions else merge_screenshot(path, settings)
