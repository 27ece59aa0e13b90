"""Bilinear reads from a feature pyramid, on which adaptive convolution and box pooling are both built."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional


class Pyramid:
    """The levels of a batch's features as one table with a row for each cell.

    A read is then a weighted sum of four rows, whichever level and image it is from. That runs along
    the channels, where `grid_sample` and `roi_align` step across them, and it exports as a plain Gather.
    """

    def __init__(self, levels: Sequence[Tensor], strides: Sequence[int]) -> None:
        cells = torch.cat([level.permute(0, 2, 3, 1).flatten(1, 2) for level in levels], dim=1)
        self.cells_per_image = cells.shape[1]
        self.rows = cells.flatten(0, 1).float()
        # Under tracing a size is a tensor, and must stay one for the export to take any image.
        sizes = [level.shape[axis] for level in levels for axis in (3, 2)]
        self.sizes = (torch.stack(sizes) if torch.jit.is_tracing() else torch.tensor(sizes)).view(-1, 2)
        self.sizes = self.sizes.to(cells.device)
        self.counts = self.sizes[:, 0] * self.sizes[:, 1]
        self.starts = self.counts.cumsum(0) - self.counts
        self.strides = torch.tensor(strides, dtype=torch.float32, device=cells.device)

    def read(self, boxes: Tensor, images: Tensor, levels: Tensor, steps: Tensor) -> Tensor:
        """Return (N, S, S, C) features on a grid in each of (N, 4) pixel boxes. Beyond the image they fade to zero.

        `images` and `levels` say where each box is read, and the (S,) `steps` are shares of its sides.
        """
        width, height = self.sizes[levels].unbind(1)
        cells = boxes / self.strides[levels][:, None] - 0.5
        columns, across = _neighbours(cells[:, 0], cells[:, 2], steps, width)
        lines, down = _neighbours(cells[:, 1], cells[:, 3], steps, height)
        lines = lines * width[:, None, None] + (images * self.cells_per_image + self.starts[levels])[:, None, None]
        if torch.jit.is_tracing():
            corners = [
                functional.embedding(lines[:, :, None, i] + columns[:, None, :, j], self.rows)
                * (down[:, :, None, i] * across[:, None, :, j])[..., None]
                for i in range(2)
                for j in range(2)
            ]
            return corners[0] + corners[1] + corners[2] + corners[3]
        rows = lines[:, :, None, :, None] + columns[:, None, :, None, :]
        weights = down[:, :, None, :, None] * across[:, None, :, None, :]
        sums = functional.embedding_bag(rows.view(-1, 4), self.rows, per_sample_weights=weights.view(-1, 4), mode="sum")
        return sums.view(len(boxes), len(steps), len(steps), self.rows.shape[1])


def _neighbours(start: Tensor, end: Tensor, steps: Tensor, size: Tensor) -> tuple[Tensor, Tensor]:
    """Along one axis, return the (N, S, 2) cells on either side of each step, and their weights."""
    places = start[:, None] + (end - start)[:, None] * steps
    before = places.floor()
    weights = torch.stack([1 - (places - before), places - before], dim=2)
    cells = torch.stack([before, before + 1], dim=2)
    inside = torch.minimum(cells.clamp(min=0), (size - 1).float()[:, None, None])
    return inside.long(), weights * (inside == cells).float()


class AdaptiveConv(nn.Module):
    """A 3×3 convolution whose taps lie on an anchor's centre, corners and edge midpoints, not on the cell grid."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.kernel = nn.Linear(9 * channels, channels)
        nn.init.kaiming_normal_(self.kernel.weight, nonlinearity="relu")
        nn.init.zeros_(self.kernel.bias)

    def forward(self, pyramid: Pyramid, anchors: Tensor, images: Tensor, levels: Tensor) -> Tensor:
        """Return (N, C) features for (N, 4) anchors."""
        return self.kernel(pyramid.read(anchors, images, levels, anchors.new_tensor([0.0, 0.5, 1.0])).flatten(1))
