"""Rebuild screens in Chromium from the result, its assets, text and CSS boxes, and look for missing images.

    python benchmarks/asset_rebuild.py DRAFT BOARD... [--method M] [--pictures DIR]

BOARD is a name or an id. Every layer that no placement replaces becomes a plain `div`, whatever it is, so a missing
image shows. The page is compared with the renderer's picture outside the text, whose fonts differ. A patch is 8 × 8
points that are off by more than 32 of 255 on average. `--pictures` saves each pair, the page on the left.
"""

import argparse
import html
import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from asset_browser import merged, photograph
from PIL import Image

from uilm.boxes import Box
from uilm.drafts import Renderer
from uilm.drafts.document import Colour, Paint
from uilm.drafts.document.affine import magnification
from uilm.drafts.drawing.fonts import ROBOTO
from uilm.drafts.drawing.scene import Resources, Scene
from uilm.output.assets import export_assets
from uilm.output.assets.css import corner_radii
from uilm.output.assets.parts import Part, Parts

SCALE, PATCH, PATCH_ERROR = 2, 8, 32
FONT = "<style>@font-face{font-family:Roboto;src:url(font.ttf)}</style>"


def rgba(colour: Colour) -> str:
    return "rgba({:.0f},{:.0f},{:.0f},{:.3f})".format(*(255 * channel for channel in colour[:3]), colour[3])


def placed(box: Box, order: int) -> str:
    x0, y0, x1, y1 = box
    return f"left:{x0}px;top:{y0}px;width:{x1 - x0}px;height:{y1 - y0}px;z-index:{order};"


def background(fill: Paint) -> str:
    if not fill.gradient:
        return "linear-gradient({0},{0})".format(rgba(fill.colour))
    x0, y0, x1, y1 = fill.gradient.line
    stops = ",".join(f"{rgba(colour)} {position:.0%}" for position, colour in fill.gradient.stops)
    return f"linear-gradient({math.degrees(math.atan2(x1 - x0, y0 - y1))}deg,{stops})"


def box_style(part: Part) -> str:
    own, outline = part.shown.style, part.shown.outline
    tint = next((around.shown.style.tint for around in part.ancestors() if around.shown.style.tint), None)
    fills = [background(fill) for fill in reversed(own.fills)]
    style = f"background:{rgba(tint) if tint and fills else ','.join(fills) or 'none'};"
    shadows = []
    for stroke in own.strokes:
        width, colour = stroke.width, rgba(tint or stroke.paint.colour)
        inside = {"inside": width, "outside": 0}.get(stroke.position, width / 2)
        shadows += [f"inset 0 0 0 {inside}px {colour}", f"0 0 0 {width - inside}px {colour}"]
    for inset, cast in (("inset", own.inner_shadows), ("", own.shadows)):
        for shadow in cast:
            lengths = f"{shadow.x}px {shadow.y}px {2 * shadow.deviation}px {shadow.spread}px"
            shadows.append(f"{inset} {lengths} {rgba(shadow.colour)}")
    if radii := outline and corner_radii(outline):
        style += "border-radius:{};".format("/".join(" ".join(f"{r}px" for r in axis) for axis in radii))
    return f"{style}box-shadow:{','.join(shadows) or 'none'};"


def text_markup(part: Part) -> tuple[str, str]:
    text, zoom = part.shown.text, magnification(part.shown.matrix)
    first, fills = text.runs[0].style, part.shown.style.fills
    style = f"font:{zoom * first.size}px/{zoom * (first.line_height or 1.2 * first.size)}px Roboto,sans-serif;"
    style += f"color:{rgba(fills[-1].colour if fills else first.colour)};text-align:{first.alignment};"
    style += f"white-space:{'pre' if text.sizing == 'auto' else 'pre-wrap'};overflow:hidden;"
    return style, html.escape(text.string)


def element(part: Part) -> str:
    x0, y0, x1, y1 = box = part.frame
    if part.shown.outline and part.is_leaf:  # a rule has no height of its own
        x0, y0, x1, y1 = part.shown.outline.mapped(part.shown.matrix).box
        if not part.shown.outline.is_closed:
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            x0, y0, x1, y1 = box = (x0, y, x1, y + 0.01) if x1 - x0 > y1 - y0 else (x, y0, x + 0.01, y1)
    style, content = text_markup(part) if part.is_leaf and part.has_text else (box_style(part), "")
    chain = [part, *part.ancestors()]
    if mask := next((step.mask for step in chain if step.mask), None):
        left, top, right, bottom = mask.box
        radius = (corner_radii(mask.outline) or [[0]])[0][0] if mask.outline else 0
        style += f"clip-path:inset({top - y0}px {x1 - right}px {y1 - bottom}px {left - x0}px round {radius}px);"
    opacity = math.prod(step.shown.style.opacity for step in chain)
    return f'<div style="{placed(box, part.order)}{style}opacity:{opacity}">{content}</div>'


def left_to_css(part: Part, replaced: set[str]) -> Iterator[Part]:
    if part.address not in replaced:
        yield from [part] if part.is_leaf or part.has_ground else []
        for child in part.children:
            yield from left_to_css(child, replaced)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("draft", type=Path)
    parser.add_argument("boards", nargs="+")
    parser.add_argument("--method", default="classical")
    parser.add_argument("--pictures", type=Path)
    arguments = parser.parse_args()
    outcome = merged(arguments.draft, arguments.method)
    draft, exported = outcome.draft, export_assets(outcome)
    for wanted in arguments.boards:
        index, board = next((at, board) for at, board in enumerate(draft.boards) if wanted in (board.id, board.name))
        images = [
            (asset.files[-1], place)
            for asset in exported.assets
            for place in asset.placements
            if place.board_index == index and not place.extra
        ]
        root = Parts(board, Scene(board.root, Resources(draft))).root
        rest = list(left_to_css(root, {address for _, place in images for address in place.replaces}))
        tags = [
            f'<img src="{file}" style="{placed(place.box, place.order)}mix-blend-mode:{place.blend or "normal"}">'
            for file, place in images
        ]
        width, height = (int(side) for side in board.size)
        files = exported.files | {"font.ttf": (ROBOTO / "Roboto-Regular.ttf").read_bytes()}
        page = photograph("".join([FONT, *map(element, rest), *tags]), files, (width, height), SCALE)
        design = Renderer(draft).pixels(board, scale=SCALE, region=(0, 0, width, height))
        error = cv2.absdiff(page, design).mean(2)
        for text in (part for part in rest if part.is_leaf and part.has_text):
            for box in (text.frame, text.reach):
                x0, y0, x1, y1 = (max(round(edge * SCALE), 0) for edge in box)
                error[y0:y1, x0:x1] = 0
        patches = cv2.resize(error, (width // PATCH, height // PATCH), interpolation=cv2.INTER_AREA) > PATCH_ERROR
        counts = f"{len(images)} images, {len(rest)} boxes and texts"
        print(
            f"{board.name}: {counts}, mean error {error.mean():.2f}, {patches.sum()} of {patches.size} patches differ"
        )
        if arguments.pictures:
            arguments.pictures.mkdir(parents=True, exist_ok=True)
            Image.fromarray(np.hstack([page, design])).save(arguments.pictures / f"{board.id}.png")


if __name__ == "__main__":
    main()
