"""The assets of a screenshot: photos as plain crops, and graphics lifted off their background."""

import base64
import math

from PIL import Image

from ...asset_list import AssetKind, Placement
from ...boxes import Box
from ...images import Pixels
from ...result import ComponentKind, MergeResult
from .catalogue import Appearance, Exported, catalogued, digest_of, encoded
from .matting import Refiner, lifted
from .names import stem_of
from .options import AssetOptions

PixelBox = tuple[int, int, int, int]
_RIM = 2  # pixels around a graphic, for its soft edge and a sample of the background


def screenshot_assets(image: Pixels, result: MergeResult, options: AssetOptions) -> Exported:
    """Images have the screenshot's own pixels, whatever the scales in `options`."""
    (board,) = result.boards
    scale = image.shape[1] / board.size[0]
    appearances: dict[str, Appearance] = {}
    order = 0

    def add(cut: Image.Image, box: PixelBox, kind: AssetKind, name: str, label: str, **where: object) -> None:
        nonlocal order
        digest = digest_of(cut)
        if digest not in appearances:
            appearances[digest] = Appearance(digest, kind, _contents(cut, options.suffix(vector=False), kind))
        x0, y0, x1, y1 = (round(edge / scale, 2) for edge in box)
        order += 1
        appearances[digest].placements.append(Placement(0, (x0, y0, x1, y1), order=order, **where))
        appearances[digest].stems.add(stem_of([name], [], label))

    for node in board.structure.walk() if board.structure else ():
        if node.kind == "picture" and (box := _pixel_box(node.box, scale, 0, image)):
            add(Image.fromarray(image[box[1] : box[3], box[0] : box[2]]), box, "picture", "", "image", layer=())
    refine: Refiner | None = None
    for component in result.components:
        plain = component.kind is ComponentKind.BACKGROUND
        if (box := _pixel_box(component.box, scale, 0 if plain else _RIM, image)) is None:
            continue
        crop = image[box[1] : box[3], box[0] : box[2]]
        cut = Image.fromarray(crop if plain else lifted(crop, refine))
        x0, y0, x1, y1 = inked = cut.getbbox() or (0, 0, *cut.size)
        box = (box[0] + x0, box[1] + y0, box[0] + x1, box[1] + y1)
        layer = component.layers[0].path if component.layers else ()
        add(cut.crop(inked), box, "graphic", component.name, component.kind.value, layer=layer, component=component.id)
    return catalogued(appearances.values(), (), [])


def _pixel_box(box: Box, scale: float, margin: int, image: Pixels) -> PixelBox | None:
    x0, y0 = (max(math.floor(edge * scale + 0.01) - margin, 0) for edge in box[:2])
    x1, y1 = (
        min(math.ceil(edge * scale - 0.01) + margin, most)
        for edge, most in zip(box[2:], image.shape[1::-1], strict=True)
    )
    return (x0, y0, x1, y1) if x0 < x1 and y0 < y1 else None


def _contents(cut: Image.Image, suffix: str, kind: AssetKind) -> dict[str, bytes]:
    if suffix != "svg":
        return {f".{suffix}": encoded(cut, suffix, kind)}
    size, data = f'width="{cut.width}" height="{cut.height}"', base64.b64encode(encoded(cut, "png", kind)).decode()
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {cut.width} {cut.height}">'
    return {".svg": f'{head}<image {size} href="data:image/png;base64,{data}"/></svg>\n'.encode()}
