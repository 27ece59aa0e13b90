"""The tags in layer names that code generators and uilm read."""

MERGE = "#merge#"
NO_MERGE = "#nomerge#"
CONTAINER = "#group#"


def is_settled(name: str) -> bool:
    """Tell whether a name says already that its layer is, or is not, to be merged."""
    return MERGE in name or NO_MERGE in name.lower()


def tagged(name: str) -> str:
    """Put the merge tag first. Chained tags share their hash signs: `#merge#class:hero#`."""
    return MERGE + name.removeprefix("#") if name.startswith("#") and name.count("#") > 1 else MERGE + name
