"""The figures of a benchmark, and their stored form."""

import json
import os
import platform
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

from ..methods import Method
from .cases import Case, Task
from .figures import CONFIDENCE, RESAMPLES, Figure, figures_of

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Section:
    """One task on one set. `rows` has each contender's figures by name."""

    data: str
    task: Task
    cases: Sequence[Case]
    rows: dict[str, dict[str, Figure]]

    @property
    def title(self) -> str:
        return f"{self.data}: {self.task}"

    @property
    def sources(self) -> int:
        return len({case.source for case in self.cases})

    @property
    def labelled(self) -> int:
        return int(next(iter(self.rows.values()))["labelled"].value)

    def lead(self, key: str) -> Figure | None:
        """Return by how much `fused` passes the better of its two parts in a figure, where all three have it."""
        figures = {name: row[key] for name, row in self.rows.items() if name in list(Method) and key in row}
        if len(figures) < len(Method):
            return None
        return figures.pop(Method.FUSED) - max(figures.values(), key=lambda figure: figure.value)


def sections_of(data: str, cases: Sequence[Case], *, with_map: bool) -> list[Section]:
    sections = []
    for task in Task:
        if part := [case for case in cases if case.task is task]:
            rows = {name: figures_of(part, name, with_map=with_map) for name in part[0].attempts}
            sections.append(Section(data, task, part, rows))
    return sections


def encode_report(sections: Sequence[Section], failed: Sequence[str] = ()) -> bytes:
    """Return the JSON that docs/benchmarks.md describes. `failed` has the error of each input that was left out."""
    results = [
        {
            "data": section.data,
            "task": section.task.value,
            "method": name,
            "screens": len(section.cases),
            "sources": section.sources,
            "figures": {key: round(figure.value, 4) for key, figure in figures.items()},
            "intervals": {key: [round(end, 4) for end in one.interval] for key, one in figures.items() if one.interval},
        }
        for section in sections
        for name, figures in section.rows.items()
    ]
    machine = {"system": platform.system(), "processor": platform.machine(), "cores": os.cpu_count()}
    head = {"format": FORMAT, "uilm": version("uilm"), "machine": machine}
    bootstrap = {"resamples": RESAMPLES, "confidence": CONFIDENCE}
    return (
        json.dumps(head | {"bootstrap": bootstrap, "results": results, "failed": list(failed)}, indent=1) + "\n"
    ).encode()
