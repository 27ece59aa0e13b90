"""The tags in layer names that code generators and uilm read."""

import re

MERGE = "#merge#"
NO_MERGE = "#nomerge#"
CONTAINER = "#group#"
_CHAINED = r"(?=[\w:.-]+#)"  # chained tags share their hash signs: `#merge#class:hero#`


def is_settled(name: str) -> bool:
    """Tell whether a name says already that its layer is, or is not, to be merged."""
    return MERGE in name or NO_MERGE in name.lower()


def tagged(name: str, tag: str = MERGE) -> str:
    return tag + re.sub(f"^#{_CHAINED}", "", name)


def untagged(name: str) -> str:
    return re.sub(MERGE + _CHAINED, "#", name).replace(MERGE, "").strip()


def without_tags(name: str) -> str:
    """Return a name without any tag, be it uilm's or another tool's."""
    return " ".join(re.sub(r"#(?:[\w:.-]+#)+", " ", name).split())
