"""Draw examples/screenshot.png and the README's before-and-after picture from examples/shop.sketch."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import uilm
from uilm.drafts import Renderer, layer_table, read_draft
from uilm.drafts.drawing.fonts import ROBOTO

HERE = Path(__file__).parent
SCALE, MARGIN, CAPTION = 2, 40, 90


def panel(screen: Image.Image, boxes: list, colour: str, margin: int, caption: str) -> Image.Image:
    picture = Image.new("RGB", (screen.width + 2 * MARGIN, screen.height + CAPTION + MARGIN), "white")
    picture.paste(screen, (MARGIN, CAPTION))
    draw = ImageDraw.Draw(picture)
    draw.rectangle((MARGIN - 1, CAPTION - 1, MARGIN + screen.width, CAPTION + screen.height), outline="#c9ced2")
    for x0, y0, x1, y1 in boxes:
        corners = (x0 * SCALE + MARGIN, y0 * SCALE + CAPTION, x1 * SCALE + MARGIN, y1 * SCALE + CAPTION)
        outline = [edge + side * margin for edge, side in zip(corners, (-1, -1, 1, 1), strict=True)]
        draw.rounded_rectangle(outline, margin, outline=colour, width=2 + margin // 4)
    draw.text(
        (picture.width / 2, CAPTION / 2),
        caption,
        colour,
        ImageFont.truetype(ROBOTO / "Roboto-Medium.ttf", 38),
        anchor="mm",
    )
    return picture


def main() -> None:
    draft = read_draft(HERE / "shop.sketch")
    board = draft.boards[0]
    screen = Image.fromarray(Renderer(draft).pixels(board, scale=SCALE))
    screen.save(HERE / "screenshot.png", optimize=True)
    components = uilm.merge(HERE / "shop.sketch").components
    merged = {layer.path for component in components for layer in component.layers}
    fragments = [row.box for row in layer_table(draft, board).rows if row.path in merged]
    before = panel(screen, fragments, "#d92d55", 0, f"In: {len(fragments)} fragments")
    after = panel(
        screen, [component.box for component in components], "#1565e0", 7, f"Out: {len(components)} components"
    )
    both = Image.new("RGB", (2 * before.width, before.height))
    both.paste(before)
    both.paste(after, (before.width, 0))
    both.reduce(2).save(HERE.parent / "docs" / "images" / "before-after.png", optimize=True)


if __name__ == "__main__":
    main()
