"""A benchmark's figures as tables, for the terminal and in Markdown."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..methods import Method
from ..result import ComponentKind
from .cases import Task
from .figures import CONFIDENCE, Figure
from .matching import LOOSE, MIDDLE, TIGHT
from .report import Lead, Section

_EXACT = {"f1": "exact F1", "mean_layers_iou": "mean layers IoU"}
HEADLINES = {
    **dict.fromkeys((Task.SAVED, Task.FLATTENED, Task.LISTED), _EXACT),
    Task.DRAWN: {"recall@0.5": "recall@0.5", "f1@0.5": "F1@0.5"},
    Task.CARDS: {"f1@0.5": "F1@0.5", "f1@0.9": "F1@0.9"},
    Task.ICONS: {"f1@0.5": "F1@0.5"},
    Task.GRAPHICS: {"f1@0.5": "F1@0.5"},
    Task.PICTURES: {"f1@0.75": "F1@0.75"},
    Task.TEXT: {"f1": "F1 by coverage"},
}
_COUNTED = {"precision": "P", "recall": "R", "f1": "F1", "best_f1": "best", "best_threshold": "from"}
_LAYERS = {"mean_layers_iou": "layers IoU"}
_MERGED = {"text_swallowed": "text swallowed", "images_before": "images before", "images_after": "after"}
_BOXES = {
    f"{key}@{least_iou}": heading if key.startswith("best") else f"{heading}@{least_iou}"
    for least_iou in (LOOSE, MIDDLE, TIGHT)
    for key, heading in (_COUNTED | {"mean_iou": "IoU"}).items()
} | {"mAP": "mAP"}
_TIME = {"median_ms": "ms"}
_FORMATS = {"text_swallowed": ".2%", "images_before": "d", "images_after": "d", "damaged": "d", "median_ms": ".0f"}
_FORMATS |= {"best_threshold": ".3g"}
_ABSENT = "-"


class Table(NamedTuple):
    title: str
    rows: list[list[str]]  # the headings first


def tables_of(sections: Sequence[Section]) -> list[Table]:
    """Return the details of each section, and last, the headline figures of them all."""
    return [table for section in sections for table in _details(section)] + [_summary(sections)]


def as_text(tables: Sequence[Table]) -> Iterator[str]:
    for number, (title, rows) in enumerate(tables):
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield from ["", title] if number else [title]
        for first, *rest in rows:
            yield "  ".join(["", first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])


def as_markdown(tables: Sequence[Table]) -> str:
    """The summary comes first here, since a page is read from its top and a terminal from its bottom."""
    blocks = []
    for title, (headings, *body) in (tables[-1], *tables[:-1]):
        rule = ["---", *["---:"] * (len(headings) - 1)]
        lines = [map(_escaped, headings), rule, *(map(_escaped, row) for row in body)]
        blocks.append(f"### {_escaped(title)}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines))
    return "\n".join(blocks)


def _summary(sections: Sequence[Section]) -> Table:
    names = list(dict.fromkeys(name for one in sorted(sections, key=lambda one: -len(one.rows)) for name in one.rows))
    compared = Method.FUSED in names and len(names) > 1
    rows = [["measure", *names, *["fused's lead"] * compared]]
    for section in sections:
        for own, heading in HEADLINES[section.task].items():
            for key, title in ((own, heading), (f"best_{own}", f"{heading} at the best threshold")):
                figures = [section.rows.get(name, {}).get(key) for name in names]
                if key == own or any(figures):
                    cells = [_cell(key, figure, interval=True) for figure in figures]
                    rows.append([f"{section.title}, {title}", *cells, *[_lead_cell(section.lead(key))] * compared])
    return Table(f"Summary, with {CONFIDENCE:.0%} intervals", rows)


def _details(section: Section) -> Iterator[Table]:
    size = f"({section.labelled} labels, {len(section.cases)} screens)"
    keys = [*(f"recall_{kind}" for kind in ComponentKind), *(key for row in section.rows.values() for key in row)]
    kinds = {key: f"R {key.removeprefix('recall_')}" for key in keys if key.startswith("recall_")}
    if section.task.merges_layers:
        damaged = any(row["damaged"].value for row in section.rows.values() if "damaged" in row)
        columns = _COUNTED | _LAYERS | kinds | _MERGED | ({"damaged": "boards damaged"} if damaged else {}) | _TIME
        yield _table(f"{section.title}, exact groups {size}", section, columns)
        yield _table(f"{section.title}, merging areas", section, _BOXES)
    else:
        yield _table(f"{section.title} {size}", section, _COUNTED | _BOXES | kinds | {"read": "read"} | _TIME)


def _table(title: str, section: Section, columns: dict[str, str]) -> Table:
    def cells(figures: dict[str, Figure]) -> Iterator[str]:
        for key in keys:
            keeps_own = key not in figures and key.replace("best_threshold", "best_f1") in figures
            yield "own" if keeps_own else _cell(key, figures.get(key))

    present = {key for figures in section.rows.values() for key in figures}
    keys = [key for key in columns if key.replace("best_threshold", "best_f1") in present]
    rows = [[name, *cells(figures)] for name, figures in section.rows.items()]
    return Table(title, [["method", *(columns[key] for key in keys)], *rows])


def _cell(key: str, figure: Figure | None, *, interval: bool = False) -> str:
    if figure is None:
        return _ABSENT
    text = format(figure.value, _FORMATS.get(key.partition("@")[0], ".3f"))
    return f"{text} ({ends[0]:.2f}-{ends[1]:.2f})" if interval and (ends := figure.interval) else text


def _lead_cell(lead: Lead | None) -> str:
    if lead is None:
        return _ABSENT
    spread = f" ({ends[0]:+.2f} to {ends[1]:+.2f})" if (ends := lead.margin.interval) else ""
    return f"{lead.margin.value:+.3f}{spread} over {lead.rival}"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&#~$])", r"\\\1", " ".join(text.split()))
