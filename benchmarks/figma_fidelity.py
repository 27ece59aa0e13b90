"""Compare the renderer with Figma's own exports, and with the thumbnails inside zipped `.fig` files.

    python benchmarks/figma_fidelity.py SOURCES.json FOLDER [--thumbnails] [--only WORD] [--pictures DIR]

SOURCES.json pairs each file with its exports, and all of them lie somewhere below FOLDER. `--pictures` saves each pair
side by side, Figma's on the left. An export is larger than its frame where something sticks out; the frame is then
found in it by template matching. A thumbnail does not name its page, so the best page counts.
"""

import argparse
import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from render_fidelity import edge_f1

from uilm.drafts import Board, read_draft
from uilm.drafts.document import IDENTITY, LayerType
from uilm.drafts.drawing import Renderer
from uilm.drafts.figma import FigmaDraft
from uilm.drafts.figma.layer import FigmaLayer
from uilm.images import read_image

Pair = tuple[str, np.ndarray, np.ndarray]  # a name, Figma's picture, and ours


def exports(source: dict, files: dict[str, Path]) -> Iterator[Pair]:
    draft = read_draft(files[source["file"]])
    for export in source["exports"]:
        theirs = read_image(files[export["image"]])
        ours = Renderer(draft).pixels(draft.board(export["node"]), scale=export["scale"])
        height, width = np.minimum(ours.shape[:2], theirs.shape[:2])
        ours = ours[:height, :width]
        x, y = cv2.minMaxLoc(cv2.matchTemplate(theirs, ours, cv2.TM_SQDIFF))[2]
        yield export["image"], theirs[y : y + height, x : x + width], ours


def thumbnails(source: dict, files: dict[str, Path]) -> Iterator[Pair]:
    draft = read_draft(files[source["file"]])
    with zipfile.ZipFile(draft.path) as archive:
        meta = json.loads(archive.read("meta.json"))["client_meta"]
        thumbnail = Image.open(io.BytesIO(archive.read("thumbnail.png"))).convert("RGBA")
    if not (shown := meta.get("render_coordinates")) or not shown["width"]:
        return
    ground = tuple(round(255 * meta.get("background_color", {}).get(channel, 1)) for channel in "rgb")
    theirs = np.array(Image.alpha_composite(Image.new("RGBA", thumbnail.size, ground), thumbnail).convert("RGB"))
    scale, pictures = 2 * thumbnail.width / shown["width"], []
    for page in draft.design.pages:
        picture = Renderer(draft).pixels(whole_page(draft, page, shown, ground), scale=scale)
        pictures.append(cv2.resize(picture, thumbnail.size, interpolation=cv2.INTER_AREA))
    yield f"{source['file']}.png", theirs, max(pictures, key=lambda ours: edge_f1(ours, theirs))


def whole_page(draft: FigmaDraft, page: dict, shown: dict, ground: tuple[int, ...]) -> Board:
    def painted(node: dict) -> dict:
        is_section = node.get("type") == "SECTION"
        return node | {"type": "FRAME", "children": [*map(painted, node["children"])]} if is_section else node

    content = {"guid": "", "type": "GROUP", "transform": (1, 0, 0, 1, -shown["x"], -shown["y"])}
    fill = {"color": {channel: value / 255 for channel, value in zip("rgb", ground, strict=True)}}
    node = {"guid": "", "type": "FRAME", "size": {"x": shown["width"], "y": shown["height"]}, "fillPaints": [fill]}
    node["children"] = [content | {"children": [*map(painted, page["children"])]}]
    root = FigmaLayer(draft, node, LayerType.FRAME, IDENTITY, None, ()).expand()
    return Board(root, "frame", page["name"], root.size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--thumbnails", action="store_true")
    parser.add_argument("--only", default="")
    parser.add_argument("--pictures", type=Path)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    files = {path.name: path for path in arguments.folder.rglob("*")}
    scores = defaultdict(list)
    for source in json.loads(arguments.sources.read_bytes()):
        form = source.get("form", "")
        kind = ".fig" if form.startswith("fig") else f"REST with{'' if source.get('geometry') else 'out'} geometry"
        is_wanted = (
            form == "fig-zip" if arguments.thumbnails else form.startswith(("fig", "rest")) and "exports" in source
        )
        if not is_wanted or arguments.only not in source["file"]:
            continue
        for name, theirs, ours in (thumbnails if arguments.thumbnails else exports)(source, files):
            scores[kind].append((cv2.absdiff(ours, theirs).mean(), edge_f1(ours, theirs)))
            print("{:70} error {:5.2f}  edge F1 {:.3f}".format(name[-70:], *scores[kind][-1]), flush=True)
            if arguments.pictures:
                arguments.pictures.mkdir(parents=True, exist_ok=True)
                Image.fromarray(np.hstack([theirs, ours])).save(arguments.pictures / name, compress_level=1)
    for kind, rows in scores.items():
        print("{:70} error {:5.2f}  edge F1 {:.3f}".format(f"{kind}, mean of {len(rows)}", *np.mean(rows, axis=0)))


if __name__ == "__main__":
    main()
