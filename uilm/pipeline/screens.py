"""Screenshots: pixels in, detections or components out."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image

from ..classical.elements.graphics import Graphic
from ..classical.scale import screen_scale
from ..classical.screen import Screen, analyse_screen
from ..density import LARGEST_ICON
from ..detections import CARD, GRAPHIC, PICTURE, TEXT, Detections
from ..errors import InputError
from ..files import StrPath, read_input
from ..fusion.proposal import Proposal
from ..fusion.screens.fuse import fuse_screen
from ..fusion.screens.gathering import gather_fragments
from ..fusion.screens.odds import FAINTEST
from ..fusion.screens.reading import read_structure
from ..images import Pixels, checked_image, read_image
from ..layout import arrange
from ..methods import Method
from ..result import BoardResult, Component, ComponentKind, MergeResult, Source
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
    labels: Iterable[str] | str = (CARD, GRAPHIC),
) -> Detections:
    """Find the cards and graphics of a screenshot, or on request the other things on it.

    Parameters
    ----------
    image
        A path, a PIL image, or a (height, width, 3) RGB `uint8` array.
    method
        "fused", which is the default, "classical" or "learned".
    weights, device
        A detector from `uilm train`, and "cpu" or "cuda".
    min_score
        From 0 to 1. Without it, each method has its own thresholds.
    density
        The image's pixels to a point; estimated if None.
    labels
        Any of `card`, `graphic`, `picture`, `text` and the detector's further classes, such as `button` and `input`; or
        "all".

    Returns
    -------
    Detections
        In the image's pixels.

    Examples
    --------
    >>> sorted(set(detect("examples/screenshot.png").labels.tolist()))
    ['card', 'graphic']
    """
    settings = settings_for(method, weights, device, min_score, density=density)
    wanted = chosen_labels(labels, settings)
    pixels = read_image(image) if isinstance(image, str | PathLike) else checked_image(image)
    if settings.method is Method.LEARNED:  # its boxes owe nothing to the fragments
        return _run_detector(pixels, density or screen_scale(pixels), settings, min_score).labelled(*wanted)
    screen = _analyse(pixels, settings)
    return (screen.detections if {*wanted} <= {CARD, GRAPHIC} else screen.elements).labelled(*wanted)


def chosen_labels(labels: Iterable[str] | str, settings: Settings) -> tuple[str, ...]:
    """Return the labels that a caller asks for, having refused any that the method cannot find."""
    check_models(settings)
    known: tuple[str, ...] = () if settings.method is Method.LEARNED else (CARD, GRAPHIC, PICTURE, TEXT)
    if settings.method is not Method.CLASSICAL:
        known = tuple(dict.fromkeys([*known, *detector_for(settings).settings.classes]))
    wanted = tuple(label.strip() for label in (labels.split(",") if isinstance(labels, str) else labels))
    if unknown := [label for label in wanted if label not in (*known, "all")]:
        raise InputError(
            f'the {settings.method} method finds no "{unknown[0]}"', f"Choose from {', '.join(known)}, or all"
        )
    return known if "all" in wanted else wanted


def detect_side_by_side(
    image: Pixels, settings: Settings | None = None, *, min_score: float | None = None
) -> tuple[Screen, Detections]:
    """Run the classical analysis and the detector at once, which is step 1 of the article's integrated approach.

    Parameters
    ----------
    image
        (height, width, 3) RGB `uint8`.
    settings
        The weights, the device and the density, if not the defaults.
    min_score
        From 0 to 1, in place of the detector's own thresholds.

    Returns
    -------
    tuple of Screen and Detections
        Both in the image's pixels.

    Examples
    --------
    >>> from uilm.classical import sample_feed
    >>> screen, found = detect_side_by_side(sample_feed().image)
    >>> len(screen.cards) > 0, len(found) > 0
    (True, True)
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
    if not settings.merge:
        pieces = ((row, graphic.score) for graphic in screen.graphics for row in graphic.rows)
        screen = replace(screen, graphics=[Graphic((row,), screen.table.rows[row].box, score) for row, score in pieces])
    components = [_component(screen, graphic) for graphic in screen.graphics]
    source = Source(path.name, "screenshot", hashlib.sha256(read_input(path)).hexdigest())
    counts = layer_counts(screen.table, components)
    structure = arrange(
        read_structure(screen, text_reader().read) if settings.ocr else screen.structure, unit=screen.scale
    )
    board = BoardResult(SCREEN, (), path.stem, "", "screenshot", screen.table.size, *counts, screen.scale, structure)
    return Outcome(MergeResult(source, settings.method, (board,), with_pixel_looks(components, image)), image=image)


def _analyse(image: Pixels, settings: Settings) -> Screen:
    check_models(settings)
    least = settings.min_score
    if settings.method is Method.FUSED:
        screen, found = detect_side_by_side(image, settings, min_score=FAINTEST)
        trained, read = detector_for(settings).settings, text_reader().read if settings.ocr else None
        classes = dict(zip(trained.classes, trained.min_scores, strict=True))
        return fuse_screen(screen, found, min_score=least, classes=classes, read=read)
    if settings.method is Method.LEARNED:
        screen, found = detect_side_by_side(image, settings, min_score=least)
        if PICTURE in detector_for(settings).settings.classes:
            screen = screen.with_pictures(found.labelled(PICTURE))
        return gather_fragments(screen, found)
    screen, least = analyse_screen(image, scale=settings.density), least or 0
    graphics = [graphic for graphic in screen.graphics if graphic.score >= least]
    return replace(screen, graphics=graphics, cards=screen.cards[screen.cards.scores >= least])


def _run_detector(image: Pixels, density: float, settings: Settings, min_score: float | None) -> Detections:
    detector = detector_for(settings)
    found = detector.detect(image, scale=detector.settings.zoom / density, min_score=min_score)
    return Detections(np.floor(found.boxes + 0.5), found.labels, found.scores.round(3))


def _component(screen: Screen, graphic: Graphic) -> Component:
    rows, (x0, y0, x1, y1), score = graphic
    kind = ComponentKind.ICON if max(x1 - x0, y1 - y0) <= LARGEST_ICON * screen.scale else ComponentKind.ART
    reason = f"{len(rows)} fragments form one graphic" if len(rows) > 1 else "one fragment forms a graphic"
    component = component_of(screen.table, Proposal(rows, score, reason), SCREEN, 0)
    return replace(component, box=graphic.box, kind=kind, name=kind.value)
