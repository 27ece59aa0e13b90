"""What the instances of a draft change on the layers of their masters."""

from collections import defaultdict
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from ...tree import Draft
from ..records import MALFORMED, Record
from ..symbols import overrides_of

_Aimed = dict[str, list[tuple[str, Any]]]
_KNOWN: WeakKeyDictionary[Draft, _Aimed] = WeakKeyDictionary()  # regrouping changes no override


def aimed_at(draft: Draft, record: Record) -> list[tuple[str, Any]]:
    """Return the property and the value of each override of this layer, or of a layer in the symbol that it shows."""
    if draft not in _KNOWN:
        aimed: _Aimed = defaultdict(list)
        for instance in draft.instances:
            with suppress(*MALFORMED):  # Sketch cannot apply these either
                for path, name, value in overrides_of(instance):
                    aimed[path[-1]].append((name, value))
                    for outer in path[:-1]:
                        aimed[outer].append(("contents", value))
        _KNOWN[draft] = aimed
    return _KNOWN[draft].get(str(record.get("do_objectID")), [])
