"""Samples as Detectron2 takes them."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from detectron2.config import CfgNode
from detectron2.structures import Boxes, Instances
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from ..datasets import Sample
from ..learned.settings import network_input
from .data import CropStream

_EVERYWHERE = (-1e5, -1e5, 1e5, 1e5)


def model_input(sample: Sample, fusion: str) -> dict[str, Any]:
    """Return a sample's pixels and targets, with the ignored regions as `uilm.learned.mad.targets` reads them."""
    rows = [(*box, index, np.nan) for box, index in zip(sample.boxes, sample.classes, strict=True)]
    for index, ignored in enumerate(sample.ignored):
        rows += [(*region, index, -1) for region in ignored.regions]
        rows.append((*_EVERYWHERE, index, -1 if ignored.everywhere else ignored.taller_than))
    table = torch.from_numpy(np.array(rows, dtype=np.float32))
    target = Instances(
        sample.image.shape[:2], gt_boxes=Boxes(table[:, :4]), gt_classes=table[:, 4].long(), ignores_above=table[:, 5]
    )
    pixels = np.ascontiguousarray(network_input(sample.image, sample.boundary_map, fusion))
    return {"image": torch.from_numpy(pixels).permute(2, 0, 1), "instances": target}


class _Batches(IterableDataset):
    def __init__(
        self, cfg: CfgNode, sources: Mapping[Path, float], classes: Sequence[str], size: int, seed: tuple[int, ...]
    ) -> None:
        self.cfg, self.sources, self.classes, self.size, self.seed = cfg, sources, classes, size, seed

    def __iter__(self) -> Iterator[list[dict[str, Any]]]:
        worker, settings, fusion = get_worker_info(), self.cfg.INPUT, self.cfg.MODEL.FUSION
        crops = CropStream(
            self.sources,
            size=tuple(settings.CROP_SHAPE),
            seed=int(np.random.SeedSequence([*self.seed, worker.id if worker else 0]).generate_state(1)[0]),
            augment=settings.AUGMENT,
            drop_layers=settings.DROP_LAYERS,
            map_share=0.0 if fusion == "none" else settings.MAP_SHARE,
            card_share=settings.CARD_SHARE,
            other_share=settings.OTHER_SHARE,
            zoom=settings.ZOOM,
            classes=self.classes,
        )
        while True:
            yield [model_input(sample, fusion) for sample in itertools.islice(crops, self.size)]


def batches(
    cfg: CfgNode, sources: Mapping[Path, float], classes: Sequence[str], size: int, seed: tuple[int, ...]
) -> Iterator[list[dict]]:
    """Return endless batches of `size` crops. Every process, and every resumed run, needs a `seed` of its own."""
    return iter(
        DataLoader(_Batches(cfg, sources, classes, size, seed), batch_size=None, num_workers=cfg.DATALOADER.NUM_WORKERS)
    )
