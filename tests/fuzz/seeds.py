"""Sound inputs for the fuzzer to damage."""

import base64
import io
import json
import plistlib
import zipfile
from plistlib import UID

from tests.drafts.random_drafts import random_draft
from tests.drawing.canvas import picture
from uilm.drafts.sketch import build as b


def members_of(data):
    """Return an archive's members, with its JSON parsed."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    return {name: json.loads(data) if name.endswith(".json") else data for name, data in contents.items()}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content if isinstance(content, bytes) else json.dumps(content), 8)
    return buffer.getvalue()


def text_archive():
    """Return the keyed archive of a text in two styles, as Sketch 43 stored it."""
    paragraph = {"NSAlignment": 2, "NSMinLineHeight": 18.0, "NSParagraphSpacing": 2.0, "NSTabStops": UID(9)}
    keys = ["MSAttributedStringFontAttribute", "NSColor", "NSParagraphStyle", "NSKern", "NSUnderline"]
    objects = [
        "$null",
        {"NSString": UID(7), "NSAttributes": UID(2), "NSAttributeInfo": {"NS.data": bytes([3, 0, 6, 1])}},
        {"NS.objects": [UID(3), UID(4)]},
        {"NS.keys": [keys[0], "MSAttributedStringTextTransformAttribute"], "NS.objects": [UID(5), 1]},
        {"NS.keys": keys, "NS.objects": [UID(5), {"NSRGB": b"1 0 0\0"}, UID(8), 0.5, 1]},
        {"NSFontDescriptorAttributes": UID(6)},
        {"NS.keys": ["NSFontNameAttribute", "NSFontSizeAttribute"], "NS.objects": ["Roboto-Regular", 14.0]},
        {"NS.string": "Hi\tto\nall"},
        paragraph,
        {"NS.objects": [{"NSLocation": 28.0}]},
    ]
    return {"$objects": objects, "$top": {"root": UID(1)}}


def archived_text(archive):
    stored = {"archivedAttributedString": {"_archive": base64.b64encode(archive).decode()}}
    return b.text("old", (5, 70, 90, 40)) | {"attributedString": stored}


def _magnifier(x, y):
    line = b.style(borders=[b.border("#333333", 2)])
    return [
        b.oval("Ring", (x, y, 14, 14), line),
        b.path("Grip", [(x + 12, y + 12), (x + 19, y + 19)], line, closed=False),
    ]


def varied_draft():
    """Return a small draft with every kind of layer, paint and override."""
    effects = {"shadows": [b.shadow("#00000080")], "innerShadows": [b.shadow("#ffffff")]}
    effects |= {"blur": {"isEnabled": True, "type": 0, "radius": 2, "motionAngle": 0}}
    dashed = b.style(b.gradient(["#ff0000", "#0000ff"]), borders=[b.border("#000000", 2, 2)], **effects)
    dashed["borderOptions"]["dashPattern"] = [3, 2]
    cut = [b.oval("a", (60, 5, 20, 20), b.style()), b.oval("b", (68, 9, 20, 20), b.style(), booleanOperation=1)]
    photo = b.bitmap("Photo", (100, 5, 40, 40), "images/photo.png", do_objectID="PHOTO")
    tiled = b.rectangle("Tiles", (100, 50, 40, 30), b.style("#ffffff"), 6, hasClippingMask=True)
    tiled["style"]["fills"][0] |= {"fillType": 4, "image": photo["image"]}
    icon, other = (b.master(name, (300, y, 20, 20), _magnifier(0, 0)) for name, y in (("icon", 0), ("other", 40)))
    parts = [
        b.instance(icon, (2, 2, 20, 20), do_objectID="ICON"),
        b.text("Go", (24, 2, 30, 20)) | {"do_objectID": "GO"},
    ]
    button = b.master(
        "button", (300, 80, 60, 24), parts, groupLayout={"_class": "MSImmutableInferredGroupLayout", "axis": 0}
    )
    overrides = {"ICON_symbolID": other["symbolID"], "GO_stringValue": "Search", "GO_textColor": b.colour("#ff0000")}
    layers = [
        *_magnifier(5, 5),
        b.rectangle("Plate", (30, 5, 24, 24), dashed, 4),
        b.combined("Moon", cut, b.style("#ffcc00")),
        b.text("Two words 汉", (5, 35, 60, 30)) | {"glyphBounds": "{{0, 2}, {55, 26}}"},
        archived_text(plistlib.dumps(text_archive(), fmt=plistlib.FMT_BINARY)),
        photo,
        b.group("Masked", [tiled, *_magnifier(110, 60)], rotation=10),
        b.group(
            "Frame", _magnifier(120, 100), groupBehavior=1, style=b.style("#eeeeee"), horizontalPins=1, verticalPins=4
        ),
        b.instance(button, (5, 120, 90, 24), overrides),
        b.layer("slice", "Slice", (0, 0, 30, 30)),
    ]
    layers[-1]["exportOptions"]["exportFormats"] = [{"fileFormat": "png", "scale": 2}]
    boards = [b.artboard("Home", (0, 0, 150, 150), layers, "#ffffff"), icon, other, button, *_magnifier(400, 0)]
    return b.sketch_file(boards, {"images/photo.png": picture(["#ff0000", "#00ff00"])})


def drafts():
    return [varied_draft()] * 3 + [random_draft(0), random_draft(1)]


def layer_list():
    ring = {"id": "2", "type": "oval", "box": [20, 20, 34, 34], "visible": True}
    grip = {"id": 3, "_class": "shapePath", "rect": {"x": 32, "y": 32, "width": 6, "height": 6}}
    bars = [{"type": "rectangle", "x": 60, "y": y, "width": 18, "height": 2} for y in (60, 66, 72)]
    icon = {"id": "1", "name": "search", "type": "group", "box": [20, 20, 38, 38], "children": [ring, grip]}
    rest = [{"type": "text", "box": [48, 20, 100, 38]}, {"type": "image", "box": [0, 80, 120, 120]}]
    return {"width": 120, "layers": [icon, *bars, *rest]}
