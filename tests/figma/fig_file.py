"""Small Figma files, written in Kiwi with a schema that is derived from the nodes."""

import io
import itertools
import re
import struct
import zipfile
import zlib
from pathlib import Path

from uilm.drafts.figma.fig import zstd

PRIMITIVES = {bool: -1, int: -4, float: -5, str: -6}
BYTE, MESSAGE = -2, 2


def uint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + uint(number >> 7)


def primitive(value):
    if isinstance(value, str):
        return value.encode(errors="replace") + b"\0"
    if isinstance(value, float) and value:
        bits = struct.unpack("<I", struct.pack("<f", value))[0]
        return struct.pack("<I", (bits >> 23 | bits << 9) & 0xFFFFFFFF)
    return uint(int(value))


def _spelled_out(value):
    if isinstance(value, str) and re.fullmatch(r"\d+:\d+", value):
        return dict(zip(("sessionID", "localID"), map(int, value.split(":")), strict=True))
    return value


def message(name, value, types):
    """Encode a dict, and note its fields in `types` as {type name: {(field, type id, is an array): tag}}."""
    fields, data = types.setdefault(name, {}), b""
    for key, content in value.items():
        is_array = isinstance(content, list | bytes)
        items = [_spelled_out(item) for item in (content if is_array else [content])]
        if isinstance(content, bytes) or not items:
            kind, body = (BYTE, content) if isinstance(content, bytes) else (PRIMITIVES[int], b"")
        elif isinstance(items[0], dict):
            inner = "GUID" if "localID" in items[0] else "Matrix" if "m00" in items[0] else key
            body = b"".join(message(inner, item, types) for item in items)
            kind = list(types).index(inner)
        else:
            kind, body = PRIMITIVES[type(items[0])], b"".join(map(primitive, items))
        data += uint(fields.setdefault((key, kind, is_array), len(fields) + 1))
        data += (uint(len(items)) if is_array else b"") + body
    return data + b"\0"


def schema(types):
    data = uint(len(types))
    for name, fields in types.items():
        data += primitive(name) + bytes([MESSAGE]) + uint(len(fields))
        for (key, kind, is_array), tag in fields.items():
            data += primitive(key) + uint(~kind * 2 + 1 if kind < 0 else kind * 2) + uint(is_array) + uint(tag)
    return data


def encoded(content):
    """Return the schema and the message."""
    types = {}
    data = message("Message", content, types)
    return schema(types | {f"Spare{index}": {} for index in range(8)}), data


def stream(schema, data, version=48):
    packed = zlib.compress(schema, wbits=-15), zstd.compress(data) if version > 70 else zlib.compress(data, wbits=-15)
    return b"fig-kiwi" + struct.pack("<I", version) + b"".join(struct.pack("<I", len(part)) + part for part in packed)


def content_of(layers, stored=(), pages=()):
    """Flatten a page of layers, a hidden page of `stored` ones and further `pages` into a message."""
    nodes, blobs, numbers = [], [], itertools.count(1)

    def with_blobs(value, key=""):
        if isinstance(value, bytes) and key.endswith("Blob"):
            blobs.append({"bytes": value})
            return len(blobs) - 1
        if isinstance(value, dict):
            return {name: with_blobs(inner, name) for name, inner in value.items()}
        return [*map(with_blobs, value)] if isinstance(value, list) else value

    def add(node, place):
        guid = node.get("guid") or f"99:{next(numbers)}"
        nodes.append(
            with_blobs({key: value for key, value in node.items() if key != "children"} | place | {"guid": guid})
        )
        for index, child in enumerate(node["children"]):
            add(child, {"parentIndex": {"guid": guid, "position": f"{index:06}"}})

    shelves = [node("CANVAS", "Shop", children=layers, guid="0:1"), *pages]
    shelves += [node("CANVAS", "Internal", children=stored, internalOnly=True)] if stored else []
    add(node("DOCUMENT", "Document", children=shelves, guid="0:0"), {})
    return {"nodeChanges": nodes[:1] + nodes[:0:-1], "blobs": blobs}  # children come before their parents


def fig_file(layers, stored=(), *, pages=(), version=48, images=None):
    """Return a bare stream, or with `images` by hash, a zip."""
    canvas = stream(*encoded(content_of(layers, stored, pages)), version)
    if images is None:
        return canvas
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("canvas.fig", canvas)
        for digest, data in images.items():
            archive.writestr(f"images/{digest.hex()}", data)
    return buffer.getvalue()


def write_fig(*layers, path="design.fig", **options):
    Path(path).write_bytes(fig_file(layers, **options))
    return Path(path)


def xy(x, y):
    return {"x": float(x), "y": float(y)}


def matrix(a=1, b=0, c=0, d=1, x=0, y=0):
    return dict(zip(("m00", "m01", "m02", "m10", "m11", "m12"), map(float, (a, c, x, b, d, y)), strict=True))


def colour(code):
    return {channel: value / 255 for channel, value in zip("rgba", bytes.fromhex(f"{code}ff"), strict=False)}


def solid(code, **fields):
    return [{"type": "SOLID", "color": colour(code), "opacity": 1.0, "visible": True, **fields}]


def node(kind, name, box=(0, 0, 0, 0), fill=None, children=(), **fields):
    x, y, width, height = box
    place = {"size": xy(width, height), "transform": matrix(x=x, y=y), "visible": True, "strokeWeight": 1.0}
    return {
        "type": kind,
        "name": name,
        "children": children,
        **place,
        **({"fillPaints": solid(fill)} if fill else {}),
    } | fields


def frame(name, box, children, fill=None, **fields):
    return node("FRAME", name, box, fill, children, **fields)


def group(name, box, children, **fields):
    return frame(name, box, children, resizeToFit=True, **fields)


def box(name, place, fill="000000", **fields):
    return node("ROUNDED_RECTANGLE", name, place, fill, **fields)


def screen(*children, **fields):
    return frame("Home", (500, 300, 200, 100), children, "ffffff", **{"guid": "1:1"} | fields)


def instance(name, place, master, overrides=(), solved=(), **fields):
    data = {"symbolID": master, "symbolOverrides": list(overrides)}
    return node("INSTANCE", name, place, symbolData=data, derivedSymbolData=list(solved), **fields)


def at(*path, **fields):
    return {"guidPath": {"guids": list(path)}, **fields}


def commands(*points):
    """Return the blob of a closed polygon."""
    return b"".join(struct.pack("<B2f", 2 if index else 1, *point) for index, point in enumerate(points)) + b"\0"


def square(x0, y0, x1, y1, **fields):
    return {"commandsBlob": commands((x0, y0), (x1, y0), (x1, y1), (x0, y1)), "windingRule": "NONZERO", **fields}


def lettering(string, size=10):
    """Return the fields of a text whose every glyph is a full em square."""
    outline = b"\0" + commands((0, 0), (1, 0), (1, 1), (0, 1))
    glyphs = [
        {"commandsBlob": outline, "position": xy(size * index, size), "fontSize": float(size), "firstCharacter": index}
        for index in range(len(string))
    ]
    return {"textData": {"characters": string}, "derivedTextData": {"glyphs": glyphs}}


def text(string, place, fill="000000", **fields):
    font = {"family": "Inter", "style": "Regular", "postscript": "Inter-Regular"}
    return node("TEXT", string, place, fill, **{"fontName": font, "fontSize": 10.0, **lettering(string)} | fields)


def face(x=20, y=20, session=2):
    """Return an icon in three pieces."""
    return [
        node("ELLIPSE", "Head", (x, y, 24, 24), "ffcc00", guid=f"{session}:1"),
        node("ELLIPSE", "Left eye", (x + 5, y + 7, 5, 5), "000000", guid=f"{session}:2"),
        node("ELLIPSE", "Right eye", (x + 14, y + 7, 5, 5), "000000", guid=f"{session}:3"),
    ]


def network(*polygons, closed=True):
    """Return the blob of a vector network with a region for each polygon, or with open lines."""
    vertices, segments, regions = [], [], []
    for points in polygons:
        start, first = len(vertices), len(segments)
        vertices += [struct.pack("<I2f", 0, *point) for point in points]
        ends = [(start + index, start + (index + 1) % len(points)) for index in range(len(points) - (not closed))]
        segments += [struct.pack("<2I2fI2f", 0, a, 0, 0, b, 0, 0) for a, b in ends]
        regions += [struct.pack(f"<{3 + len(ends)}I", 1, 1, len(ends), *range(first, len(segments)))] * closed
    return struct.pack("<3I", len(vertices), len(segments), len(regions)) + b"".join(vertices + segments + regions)


def vector(name, place, fill, *polygons, **fields):
    data = {"vectorNetworkBlob": network(*polygons, closed=bool(fill)), "normalizedSize": xy(*place[2:])}
    paths = [{"commandsBlob": commands(*points), "windingRule": "NONZERO"} for points in polygons if fill]
    return node("VECTOR", name, place, fill, **{"vectorData": data, "fillGeometry": paths} | fields)
