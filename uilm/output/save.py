"""Which files a merge writes, and writing them together."""

from collections.abc import Collection
from enum import StrEnum
from pathlib import Path

from ..files import write_outputs
from ..pipeline.outcome import Outcome
from ..result import MergeResult
from .result_json import encode_result


class Part(StrEnum):
    """An output, named as its suffix."""

    SKETCH = "sketch"
    JSON = "json"


def output_paths(named_after: Path, parts: Collection[Part], *, is_draft: bool) -> dict[Part, Path]:
    """Return the outputs that take their folder and name from `named_after`, whose own suffix is dropped."""
    return {part: named_after.with_suffix(f".{part}") for part in parts if is_draft or part is not Part.SKETCH}


def save(outcome: Outcome, paths: dict[Part, Path]) -> MergeResult:
    contents = {}
    if outcome.draft and Part.SKETCH in paths:
        contents[paths[Part.SKETCH]] = outcome.draft.to_bytes()
    if Part.JSON in paths:
        contents[paths[Part.JSON]] = encode_result(outcome.result)
    write_outputs(contents)
    return outcome.result
