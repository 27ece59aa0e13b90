"""Training crops without end, and whole images for validation."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from ..datasets import dropping
from ..datasets.pixels import degraded, recoloured, resized
from ..datasets.sample import Image, Sample
from ..datasets.screen import CARD_CLASS, GRAPHIC_CLASS, Labels, Layers
from ..datasets.store import Entry, open_dataset, stored_image
from ..detections import CARD, CLASSES, GRAPHIC
from ..errors import InputError
from ..files import StrPath
from ..learned.boundary import paint_boundaries
from ..learned.tiling import LEVELS

PADDING = 128
_DROP_SHARE_HARD, _DROP_SHARE = 0.3, 0.1
_JITTER = np.log([0.78, 1.3])
_WIDE_JITTER_SHARE = 0.18  # enlarged text is the negative that headings need
_ICON = 28
_FLIP_SHARE = 0.15  # mirrored text is no negative that a real screen holds
_CAPTURED_MAP_SHARE = 0.25  # of `map_share`; a web page is mostly met as a screenshot
# Shares of a crop's side. Two levels of the pyramid both answer for a box between these, so either may show it.
_HALVED_FROM, _COARSE_SHARE = (1.2, 0.7), 0.35
_FITS = 0.98
_SMALLEST_COARSE = 12  # pixels; a coarse level is not asked for small things, and could not see these


def _appeal(entry: Entry) -> np.ndarray:
    """Weigh each label as the centre of a crop. Every crop catches some icons anyway, but large art must be sought."""
    longest = (entry.labels.boxes[:, 2:] - entry.labels.boxes[:, :2]).max(axis=1) * entry.scale
    sought = (entry.labels.classes == GRAPHIC_CLASS) & (entry.layers is not None)
    return np.where(sought, np.clip((longest / _ICON) ** 2.5, 1, 7), 1)


class _Pool:
    """The screens of one data set, with the odds of each. Screens with more labels come up more often."""

    def __init__(self, folder: StrPath, entries: list[Entry], classes: Sequence[str]) -> None:
        self.entries = [replace(entry, labels=entry.labels.for_classes(classes)) for entry in entries]
        counts = np.array([np.bincount(one.labels.classes, _appeal(one), len(classes)) for one in self.entries])
        if not counts.any():
            raise InputError("no labelled screen is left for training", "Lower --val-share in `uilm dataset`", folder)
        self.odds = np.sqrt(counts.clip(max=50)).cumsum(axis=0)

    def has(self, index: int) -> bool:
        return bool(self.odds[-1, index])

    def with_label(self, index: int, rng: np.random.Generator) -> Entry:
        odds = self.odds[:, index]
        return self.entries[int(np.searchsorted(odds, rng.random() * odds[-1], side="right"))]


class CropStream(Iterator[Sample]):
    """An endless, seeded stream of training crops. Each has an `image`, a `boundary_map`, `boxes` and `classes`.

    Parameters
    ----------
    sources : mapping of path to float
        Data set folders, each with its share of the crops as a weight.
    size : (int, int)
        A crop's height and width in pixels.
    seed : int
    augment, drop_layers : bool
        Vary scale, colour and sharpness; drop unmerged layers at random, which is the paper's augmentation.
    map_share : float
        Of the screens that have layers, those that come with their map.
    empty_share : float
        Of the crops, those that are placed blindly and not around a label.
    card_share, other_share : float
        Of the rest, those around a card and around one of the further classes, where the set has them.
    zoom : float
        A multiple of the working scale.
    classes : sequence of str
        The stream's `classes` begin with these, and go on with any others that the data sets label.
    splits : collection of {"train", "val"}

    Examples
    --------
    >>> import tempfile
    >>> from uilm.datasets import DatasetBuilder
    >>> from uilm.datasets.generator import generate_drafts
    >>> with tempfile.TemporaryDirectory() as name:
    ...     builder = DatasetBuilder(Path(name, "set"), val_share=0)
    ...     for draft, labels in generate_drafts(Path(name), 1, page="phone"):
    ...         builder.add_draft(draft, label_files=[labels])
    ...     builder.finish()
    ...     next(CropStream({builder.folder: 1}, size=(128, 96))).image.shape
    (128, 96, 3)
    """

    def __init__(
        self,
        sources: Mapping[StrPath, float] | Mapping[Path, float] | Mapping[str, float],
        *,
        size: tuple[int, int] = (384, 384),
        seed: int = 0,
        augment: bool = True,
        drop_layers: bool = True,
        map_share: float = 0.8,
        empty_share: float = 0.05,
        card_share: float = 0.35,
        other_share: float = 0.2,
        zoom: float = 1.0,
        classes: Sequence[str] = (GRAPHIC, CARD),
        splits: Collection[str] = ("train",),
    ) -> None:
        sets = {folder: [entry for entry in open_dataset(folder) if entry.split in splits] for folder in sources}
        labels = [entry.labels for entries in sets.values() for entry in entries]
        labelled = {one.names[index] for one in labels for index in one.classes}
        self.classes = tuple(
            dict.fromkeys([*classes, *(name for name in CLASSES if name in labelled), *sorted(labelled)])
        )
        self._pools = [_Pool(folder, entries, self.classes) for folder, entries in sets.items()]
        self._weights = np.array(list(sources.values()), dtype=np.float64)
        self._rng = np.random.default_rng(seed)
        self.size, self.zoom, self.augment, self.drop_layers = size, zoom, augment, drop_layers
        self.map_share, self.empty_share, self.card_share = map_share, empty_share, card_share
        self.other_share = other_share

    def __next__(self) -> Sample:
        return self.draw(self.size)

    def draw(self, size: tuple[int, int], *, cards: bool | None = None) -> Sample:
        """Return one crop of `size`: around a card or around a graphic if `cards` says so and a data set has one."""
        rng = self._rng
        wanted = CARD_CLASS if (rng.random() < self.card_share if cards is None else cards) else GRAPHIC_CLASS
        weights = self._weights * [cards is None or pool.has(wanted) for pool in self._pools]
        weights = weights if weights.any() else self._weights
        pool = self._pools[rng.choice(len(weights), p=weights / weights.sum())]
        if rng.random() < self.empty_share:
            return self._crop(pool.entries[rng.integers(len(pool.entries))], None, size)
        present = [index for index in range(len(self.classes)) if pool.has(index)]
        others = [index for index in present if index > CARD_CLASS]
        if cards is None and others and rng.random() < self.other_share:
            wanted = int(rng.choice(others))
        wanted = wanted if wanted in present else present[0]
        entry = pool.with_label(wanted, rng)
        odds = _appeal(entry) * (entry.labels.classes == wanted)
        focus = entry.labels.boxes[rng.choice(len(odds), p=odds / odds.sum())]
        return self._crop(entry, focus, size, wide_jitter=wanted == GRAPHIC_CLASS and rng.random() < _WIDE_JITTER_SHARE)

    def _window(
        self, entry: Entry, focus: np.ndarray | None, size: tuple[int, int], wide_jitter: bool
    ) -> tuple[np.ndarray, ...]:
        """Choose a corner and an extent in the stored pixels, and the extent's size in the crop, all as (x, y)."""
        rng, crop, stored = self._rng, np.array(size[::-1]), np.array(entry.size)
        factor = np.full(2, entry.scale * self.zoom)
        if self.augment and wide_jitter and focus is not None:
            shrinks = (focus[2:] - focus[:2]).max() * entry.scale > 2 * _ICON and rng.random() < 0.3
            factor *= rng.uniform(0.5, 0.78) if shrinks else rng.uniform(1.3, 2.2)
        elif self.augment and rng.random() < 0.75:
            factor *= np.exp(rng.uniform(*_JITTER) + rng.uniform(-0.05, 0.05, 2))
        if self.augment and focus is not None:
            filled = (factor * (focus[2:] - focus[:2]) / crop).max()
            halvings = np.ceil(np.log2(filled / _HALVED_FROM[int(rng.random() < _COARSE_SHARE)])).clip(0, LEVELS - 1)
            factor /= np.clip(filled / _FITS, 2**halvings, 2**LEVELS)
        extent = np.minimum(np.rint(crop / factor), stored).astype(int)
        low, high = np.zeros(2), stored - extent
        if focus is not None:
            low, high = np.sort([focus[2:] + 4 - extent, focus[:2] - 4], axis=0)
        corner = np.clip(np.rint(rng.uniform(low, high)), 0, stored - extent).astype(int)
        return corner, extent, np.clip(np.rint(extent * factor), 1, crop).astype(int)

    def _crop(self, entry: Entry, focus: np.ndarray | None, size: tuple[int, int], wide_jitter: bool = False) -> Sample:
        rng = self._rng
        (x, y), extent, (width, height) = (part.tolist() for part in self._window(entry, focus, size, wide_jitter))
        window = np.s_[y : y + extent[1], x : x + extent[0]]
        image, labels = stored_image(entry.image)[window], entry.labels.moved((1, 1), (-x, -y))
        layers = entry.layers and entry.layers.moved((1, 1), (-x, -y)).touching(*extent)
        hard = focus is not None and dropping.is_hard(focus[None] * entry.scale)[0]
        if self.drop_layers and layers and entry.bare and rng.random() < (_DROP_SHARE_HARD if hard else _DROP_SHARE):
            image, layers = dropping.drop_layers(image, stored_image(entry.bare)[window], layers, rng)
        if layers and rng.random() >= self.map_share * (_CAPTURED_MAP_SHARE if entry.captured else 1):
            layers, labels = None, labels if entry.captured else _without_word_marks(labels, entry.scale)
        image, factor, shift = resized(image, width, height), (width / extent[0], height / extent[1]), (0, 0)
        if self.augment:
            if rng.random() < _FLIP_SHARE:
                image, factor, shift = np.asarray(cv2.flip(image, 1)), (-factor[0], factor[1]), (width, 0)
            image = recoloured(image, rng)
            if layers is None and rng.random() < (0.55 if entry.layers and not entry.captured else 0.15):
                image = degraded(image, rng)
        labels = labels.moved(factor, shift).within(width, height)
        if factor[1] < 0.7 * entry.scale * self.zoom:
            labels = labels.without((labels.boxes[:, 2:] - labels.boxes[:, :2]).max(axis=1) < _SMALLEST_COARSE)
        prior = _map(layers and layers.moved(factor, shift), image, int(rng.integers(2**31)))
        prior = None if prior is None else _padded(prior, size)
        return Sample(_padded(image, size), prior, labels.boxes, labels.classes, labels.ignored, str(entry.image))


def _without_word_marks(labels: Labels, scale: float) -> Labels:
    """Ignore the graphics that may be outlined words: without a map they look exactly like live text."""
    width, height = (labels.boxes[:, 2:] - labels.boxes[:, :2]).T * scale
    return labels.without((labels.classes == GRAPHIC_CLASS) & (width > 2 * height) & (width > 36))


def validation_images(
    folders: Iterable[StrPath],
    *,
    split: str = "val",
    limit: int | None = None,
    with_map: bool = True,
    zoom: float = 1.0,
    classes: Sequence[str] = CLASSES,
) -> Iterator[Sample]:
    """Return the whole images of a split at the working scale, at most `limit` from each folder."""
    chosen: list[Entry] = []
    for folder in folders:
        entries = [entry for entry in open_dataset(folder) if entry.split == split]
        count = len(entries) if limit is None else min(limit, len(entries))
        chosen += [entries[at * len(entries) // count] for at in range(count)]
    return (_whole(entry, with_map, zoom, classes) for entry in chosen)


def _whole(entry: Entry, with_map: bool, zoom: float, classes: Sequence[str]) -> Sample:
    width, height = (max(round(side * entry.scale * zoom), 1) for side in entry.size)
    factor = width / entry.size[0], height / entry.size[1]
    image, labels = resized(stored_image(entry.image), width, height), entry.labels.for_classes(classes).moved(factor)
    prior = _map(entry.layers.moved(factor) if with_map and entry.layers else None, image, 0)
    return Sample(image, prior, labels.boxes, labels.classes, labels.ignored, str(entry.image))


def _map(layers: Layers | None, image: Image, seed: int) -> Image | None:
    return None if layers is None else paint_boundaries(layers.boxes, layers.is_text, image.shape, seed=seed)


def _padded(image: Image, size: tuple[int, int]) -> Image:
    if image.shape[:2] == tuple(size):
        return image
    canvas = np.full((*size, 3), PADDING, np.uint8)
    canvas[: image.shape[0], : image.shape[1]] = image
    return canvas
