"""Text as files up to version 101 store it: Cocoa objects in a keyed archive. It is read into today's records."""

import base64
import plistlib
from collections.abc import Iterator
from typing import Any

from .records import Record

_PARAGRAPH_KEYS = {
    "NSAlignment": "alignment",
    "NSMinLineHeight": "minimumLineHeight",
    "NSMaxLineHeight": "maximumLineHeight",
    "NSLineHeightMultiple": "lineHeightMultiple",
    "NSParagraphSpacing": "paragraphSpacing",
    "NSHeadIndent": "headIndent",
}
_PLAIN_KEYS = {
    "NSKern": "kerning",
    "NSUnderline": "underlineStyle",
    "NSStrikethrough": "strikethroughStyle",
    "MSAttributedStringTextTransformAttribute": "MSAttributedStringTextTransformAttribute",
    "MSAttributedStringColorDictionaryAttribute": "MSAttributedStringColorAttribute",
}


def _unarchived(holder: Record) -> Any:
    """Return an archive's root as plain dictionaries, lists and values. No class that it names is ever made."""
    archive = plistlib.loads(base64.b64decode(holder["_archive"]), fmt=plistlib.FMT_BINARY)
    objects, done = archive["$objects"], {0: None}

    def resolved(value: Any) -> Any:
        if isinstance(value, plistlib.UID):
            if value.data not in done:
                done[value.data] = None  # ends a cycle
                done[value.data] = resolved(objects[value.data])
            return done[value.data]
        if not isinstance(value, dict):
            return value
        if "NS.keys" in value:
            return dict(zip(map(resolved, value["NS.keys"]), map(resolved, value["NS.objects"]), strict=True))
        if "NS.objects" in value:
            return [resolved(item) for item in value["NS.objects"]]
        fields = {key: resolved(item) for key, item in value.items() if key != "$class"}
        return fields.get("NS.string", fields.get("NS.data", fields))

    return resolved(archive["$top"]["root"])


def attributed_string(holder: Record) -> Record:
    root = _unarchived(holder)
    string, styles = root["NSString"], root.get("NSAttributes") or {}
    if "NSAttributeInfo" not in root:
        return {"string": string, "attributes": [{"length": 2 * len(string), "attributes": _attributes(styles)}]}
    values = _varints(root["NSAttributeInfo"])
    pairs = zip(values, values, strict=False)  # each run's length, then the index of its style
    return {"string": string, "attributes": [{"length": n, "attributes": _attributes(styles[at])} for n, at in pairs]}


def _varints(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80 or shift > 28:
            yield value
            value = shift = 0


def _attributes(cocoa: Record) -> Record:
    attributes = {new: cocoa[old] for old, new in _PLAIN_KEYS.items() if old in cocoa}
    descriptor = cocoa.get("MSAttributedStringFontAttribute") or {}
    if font := descriptor.get("NSFontDescriptorAttributes") or descriptor.get("UIFontDescriptorAttributes"):
        named = {"name": font.get("NSFontNameAttribute"), "size": font.get("NSFontSizeAttribute")}
        attributes["MSAttributedStringFontAttribute"] = {"attributes": named}
    if colour := cocoa.get("NSColor"):
        attributes.setdefault("MSAttributedStringColorAttribute", _colour(colour))
    paragraph = cocoa.get("NSParagraphStyle") or {}
    attributes["paragraphStyle"] = {new: paragraph[old] for old, new in _PARAGRAPH_KEYS.items() if old in paragraph}
    attributes["paragraphStyle"]["tabStops"] = [tab.get("NSLocation", 0) for tab in paragraph.get("NSTabStops") or ()]
    return attributes


def _colour(cocoa: Record) -> Record:
    """Read channels that are spelt out in ASCII. `NSComponents` has them as entered, and `NSRGB` after conversion."""
    stored = cocoa.get("NSComponents") or cocoa.get("NSRGB") or cocoa.get("NSWhite") or b"0"
    values = [float(value) for value in stored.rstrip(b"\0").split()]
    channels = values if len(values) > 2 else values[:1] * 2 + values
    return dict(zip(("red", "green", "blue", "alpha"), channels, strict=False))
