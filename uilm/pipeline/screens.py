"""Screenshots: pixels in, detections or components out."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image

from ..classical.scale import screen_scale
from ..classical.screen import Graphic, Screen, analyse_screen
from ..detections import Detections
from ..files import StrPath, read_input
from ..fusion.proposal import LARGEST_ICON, Proposal
from ..fusion.screens.choice import FAINTEST
from ..fusion.screens.fuse import fuse_screen
from ..fusion.screens.gathering import gather_fragments
from ..images import Pixels, checked_image, read_image
from ..layout import arrange
from ..methods import Method
from ..result import BoardResult, Component, ComponentKind, MergeResult, Source
from ..structure import Node
from .components import SCREEN, component_of, layer_counts, with_pixel_looks
from .models import check_models, detector_for, text_reader
from .outcome import Outcome
from .settings import Settings, settings_for


def detect(
    image: StrPath | np.ndarray | Image.Image,
    *,
    method: Method | str | None = None,
    weights: StrPath | None = None,
    device: str = "cpu",
    min_score: float | None = None,
    density: float | None = None,
) -> Detections:
    """Find the cards and graphics of a screenshot, given as a path, a PIL image or an RGB `uint8` array.

    Nothing that scores under `min_score` is returned. Without it, each method has its own threshold.
    """
    settings = settings_for(method, weights, device, min_score, density=density)
    pixels = read_image(image) if isinstance(image, str | PathLike) else checked_image(image)
    if settings.method is Method.LEARNED:  # its boxes owe nothing to the fragments
        check_models(settings)
        return _run_detector(pixels, settings.density or screen_scale(pixels), settings, min_score)
    return _analyse(pixels, settings).detections


def detect_side_by_side(
    image: Pixels, settings: Settings | None = None, *, min_score: float | None = None
) -> tuple[Screen, Detections]:
    """Run the classical analysis and the detector at once, which is step 1 of the article's integrated approach.

    `min_score` replaces the detector's own thresholds.
    """
    image, settings = checked_image(image), settings or Settings()
    density = settings.density or screen_scale(image)
    with ThreadPoolExecutor(1) as pool:
        screen = pool.submit(analyse_screen, image, scale=density)
        found = _run_detector(image, density, settings, min_score)
    return screen.result(), found


def merge_screenshot(path: Path, settings: Settings) -> Outcome:
    """Find a screenshot's fragments, and the graphics that they form."""
    image = read_image(path)
    screen = _analyse(image, settings)
    components = [_component(screen, graphic) for graphic in screen.graphics]
    source = Source(path.name, "screenshot", hashlib.sha256(read_input(path)).hexdigest())
    counts = layer_counts(screen.table, components)
    structure = arrange(_with_strings(screen.structure, image) if settings.ocr else screen.structure, unit=screen.scale)
    board = BoardResult(SCREEN, (), path.stem, "", "screenshot", screen.table.size, *counts, screen.scale, structure)
    return Outcome(MergeResult(source, settings.method, (board,), with_pixel_looks(components, image)), image=image)


def _analyse(image: Pixels, settings: Settings) -> Screen:
    check_models(settings)
    least = settings.min_score
    if settings.method is Method.FUSED:
        return fuse_screen(*detect_side_by_side(image, settings, min_score=FAINTEST), min_score=least)
    if settings.method is Method.LEARNED:
        return gather_fragments(*detect_side_by_side(image, settings, min_score=least))
    screen, least = analyse_screen(image, scale=settings.density), least or 0
    graphics = [graphic for graphic in screen.graphics if graphic.score >= least]
    return replace(screen, graphics=graphics, cards=screen.cards[screen.cards.scores >= least])


def _run_detector(image: Pixels, density: float, settings: Settings, min_score: float | None) -> Detections:
    detector = detector_for(settings)
    found = detector.detect(image, scale=detector.settings.zoom / density, min_score=min_score)
    return Detections(np.floor(found.boxes + 0.5), found.labels, found.scores.round(3))


def _with_strings(node: Node, image: Pixels) -> Node:
    text = text_reader().read(image, node.box).text or None if node.kind == "text" else None
    return replace(node, text=text, children=tuple(_with_strings(child, image) for child in node.children))


def _component(screen: Screen, graphic: Graphic) -> Component:
    rows, (x0, y0, x1, y1), score = graphic
    kind = ComponentKind.ICON if max(x1 - x0, y1 - y0) <= LARGEST_ICON * screen.scale else ComponentKind.ART
    reason = f"{len(rows)} fragments form one graphic" if len(rows) > 1 else "one fragment forms a graphic"
    component = component_of(screen.table, Proposal(rows, score, reason), SCREEN, 0)
    return replace(component, box=graphic.box, kind=kind, name=kind.value)
