"""What the pictures are taken of: a draft or a screenshot. Scales are in pixels for each unit of a board."""

import math

from PIL import Image

from ...boxes import Box, grown
from ...drafts.document import Draft, Layer
from ...pipeline.outcome import Outcome
from ...result import BoardResult, Component


class DraftSubject:
    def __init__(self, draft: Draft) -> None:
        from ...drafts.drawing import Renderer  # a screenshot's page does not wait for it

        self._renderer = Renderer(draft)
        self._boards = {board.root.path: board for board in draft.boards}
        self._leaves = {layer.path: layer for board in draft.boards for layer in board.root.leaves()}
        self.warnings = self._renderer.warnings

    def screen(self, board: BoardResult, scale: float) -> Image.Image:
        return Image.fromarray(self._renderer.rgba(self._boards[board.path], scale=scale))

    def graphic(self, board: BoardResult, component: Component, scale: float) -> Image.Image:
        region = grown(component.box, 8 / scale)  # room for borders
        drawn, layers = self._boards[board.path], self._layers(component)
        return Image.fromarray(self._renderer.rgba(drawn, scale=scale, only=layers, region=region, background=False))

    def layer_boxes(self, board: BoardResult, component: Component) -> list[Box]:
        return [layer.box for layer in self._layers(component)]

    def _layers(self, component: Component) -> list[Layer]:
        return [self._leaves[layer.path] for layer in component.layers]


class ScreenshotSubject:
    """Its pictures are never larger than the screenshot has them."""

    def __init__(self, outcome: Outcome) -> None:
        assert outcome.image is not None, "an outcome has a draft or an image"
        self._image = Image.fromarray(outcome.image)
        self._density = self._image.width / outcome.result.boards[0].size[0]  # a layer list has units of its own
        self._boxes = {row.path: row.box for row in outcome.table.rows} if outcome.table else {}
        self.warnings: list[str] = []

    def screen(self, board: BoardResult, scale: float) -> Image.Image:
        return self._shrunk(self._image, scale)

    def graphic(self, board: BoardResult, component: Component, scale: float) -> Image.Image:
        x0, y0, x1, y1 = (edge * self._density for edge in component.box)
        width, height = self._image.size
        left, top = min(max(math.floor(x0), 0), width - 1), min(max(math.floor(y0), 0), height - 1)
        right, bottom = min(max(math.ceil(x1), left + 1), width), min(max(math.ceil(y1), top + 1), height)
        return self._shrunk(self._image.crop((left, top, right, bottom)), scale)

    def layer_boxes(self, board: BoardResult, component: Component) -> list[Box]:
        return [self._boxes[layer.path] for layer in component.layers if layer.path in self._boxes]

    def _shrunk(self, image: Image.Image, scale: float) -> Image.Image:
        width, height = (max(round(side * min(scale / self._density, 1)), 1) for side in image.size)
        return image.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2)
