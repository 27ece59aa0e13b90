"""A small Figma file, written in its Kiwi encoding with a schema that is derived from the nodes."""

import struct
import zlib

PRIMITIVES = {bool: -1, int: -4, float: -5, str: -6}
TYPE_NAMES = {"guid": "GUID", "transform": "Matrix"}  # the converter knows these two by name
MESSAGE = 2


def uint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + uint(number >> 7)


def primitive(value):
    if isinstance(value, str):
        return value.encode() + b"\0"
    if isinstance(value, float) and value:
        bits = struct.unpack("<I", struct.pack("<f", value))[0]
        return struct.pack("<I", (bits >> 23 | bits << 9) & 0xFFFFFFFF)
    return uint(int(value))


def message(name, value, types):
    """Encode a dict, and note its fields in `types` as {type name: {field: (type id, is a list)}}."""
    fields, data = types.setdefault(name, {}), b""
    for key, content in value.items():
        items = content if isinstance(content, list) else [content]
        if isinstance(items[0], dict):
            body = b"".join(message(TYPE_NAMES.get(key, key), item, types) for item in items)
            kind = list(types).index(TYPE_NAMES.get(key, key))
        else:
            body, kind = b"".join(map(primitive, items)), PRIMITIVES[type(items[0])]
        fields[key] = kind, items is content
        data += uint(list(fields).index(key) + 1) + (uint(len(items)) if items is content else b"") + body
    return data + b"\0"


def schema(types):
    data = uint(len(types))
    for name, fields in types.items():
        data += primitive(name) + bytes([MESSAGE]) + uint(len(fields))
        for number, (key, (kind, is_list)) in enumerate(fields.items(), 1):
            data += primitive(key) + uint(~kind * 2 + 1 if kind < 0 else kind * 2) + uint(is_list) + uint(number)
    return data


def node(number, parent, kind, name, box=(0, 0, 0, 0), **fields):
    x, y, width, height = map(float, box)
    place = {"parentIndex": {"guid": {"sessionID": 0, "localID": parent}, "position": chr(65 + number)}}
    return {
        "guid": {"sessionID": 0, "localID": number},
        **(place if number else {}),
        "type": kind,
        "name": name,
        "visible": True,
        "size": {"x": width, "y": height},
        "transform": {"m00": 1.0, "m01": 0.0, "m02": x, "m10": 0.0, "m11": 1.0, "m12": y},
        "strokeWeight": 1.0,
        **fields,
    }


def paint(red, green, blue):
    return [{"type": "SOLID", "color": {"r": red, "g": green, "b": blue, "a": 1.0}, "opacity": 1.0, "visible": True}]


def fig_file(version=48, cut=None):
    """Return one screen with an icon in three pieces, a text and a sticky note. `cut` ends the data at those bytes."""
    font = {"family": "Inter", "style": "Regular", "postscript": "Inter-Regular"}
    nodes = [
        node(0, None, "DOCUMENT", "Document"),
        node(1, 0, "CANVAS", "Shop"),
        node(2, 1, "FRAME", "Home", (0, 0, 375, 200), fillPaints=paint(1.0, 1.0, 1.0)),
        node(3, 2, "ELLIPSE", "Head", (20, 20, 24, 24), fillPaints=paint(1.0, 0.8, 0.0)),
        node(4, 2, "ELLIPSE", "Eye", (25, 27, 5, 5), fillPaints=paint(0.0, 0.0, 0.0)),
        node(5, 2, "ELLIPSE", "Eye", (34, 27, 5, 5), fillPaints=paint(0.0, 0.0, 0.0)),
        node(6, 2, "TEXT", "Title", (80, 20, 90, 24), textData={"characters": "Hello"}, fontName=font, fontSize=16.0),
        node(7, 1, "STICKY", "Note", (500, 0, 90, 90)),
    ]
    types = {}
    data = message("Message", {"nodeChanges": nodes}, types)
    types |= {f"Spare{index}": {} for index in range(8)}  # the converter looks primitives up among the last types
    packed = (zlib.compress(part, wbits=-15) for part in (schema(types), data[: data.index(cut)] if cut else data))
    return b"fig-kiwi" + struct.pack("<I", version) + b"".join(struct.pack("<I", len(part)) + part for part in packed)
