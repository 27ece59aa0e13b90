"""A benchmark's figures as tables, for the terminal and in Markdown."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..methods import Method
from .cases import Task
from .figures import Figure
from .report import Section

HEADLINES = {
    Task.SAVED: {"f1": "exact F1", "mean_layers_iou": "mean layers IoU"},
    Task.FLATTENED: {"f1": "exact F1", "mean_layers_iou": "mean layers IoU"},
    Task.DRAWN: {"recall@0.5": "recall@0.5", "f1@0.5": "F1@0.5"},
    Task.CARDS: {"f1@0.5": "F1@0.5", "f1@0.9": "F1@0.9"},
    Task.ICONS: {"f1@0.5": "F1@0.5"},
    Task.GRAPHICS: {"f1@0.5": "F1@0.5"},
}
_KINDS = {"recall_icon": "R icon", "recall_art": "R art", "recall_background": "R background"}
_GROUPS = {"precision": "P", "recall": "R", "f1": "F1", "mean_layers_iou": "layers IoU", **_KINDS}
_GROUPS |= {"text_swallowed": "text swallowed", "images_before": "images before", "images_after": "after"}
_BOXES = {
    f"{key}@{threshold}": f"{heading}@{threshold}"
    for threshold in (0.5, 0.9)
    for key, heading in (("precision", "P"), ("recall", "R"), ("f1", "F1"), ("mean_iou", "IoU"))
} | {"mAP": "mAP"}
_TIME = {"median_ms": "ms"}
_FORMATS = {"text_swallowed": ".2%", "images_before": "d", "images_after": "d", "damaged": "d", "median_ms": ".0f"}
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
    compared = set(Method) <= set(names)
    rows = [["measure", *names, *["fused's lead"] * compared]]
    for section in sections:
        for key, heading in HEADLINES[section.task].items():
            cells = [_cell(key, section.rows.get(name, {}).get(key), interval=True) for name in names]
            rows.append([f"{section.title}, {heading}", *cells, *[_lead_cell(section.lead(key))] * compared])
    return Table("Summary, with 95% intervals", rows)


def _details(section: Section) -> Iterator[Table]:
    size = f"({section.labelled} labels, {len(section.cases)} screens)"
    if section.task.merges_layers:
        damaged = any(figures["damaged"].value for figures in section.rows.values())
        columns = _GROUPS | ({"damaged": "boards damaged"} if damaged else {}) | _TIME
        yield _table(f"{section.title}, exact groups {size}", section, columns)
        yield _table(f"{section.title}, merging areas", section, _BOXES)
    else:
        yield _table(f"{section.title} {size}", section, _BOXES | _KINDS | _TIME)


def _table(title: str, section: Section, columns: dict[str, str]) -> Table:
    keys = [key for key in columns if any(key in figures for figures in section.rows.values())]
    rows = [[name, *(_cell(key, figures.get(key)) for key in keys)] for name, figures in section.rows.items()]
    return Table(title, [["method", *(columns[key] for key in keys)], *rows])


def _cell(key: str, figure: Figure | None, *, interval: bool = False) -> str:
    if figure is None:
        return _ABSENT
    text = format(figure.value, _FORMATS.get(key, ".3f"))
    return f"{text} ({ends[0]:.2f}-{ends[1]:.2f})" if interval and (ends := figure.interval) else text


def _lead_cell(lead: Figure | None) -> str:
    if lead is None:
        return _ABSENT
    return f"{lead.value:+.3f}" + (f" ({ends[0]:+.2f} to {ends[1]:+.2f})" if (ends := lead.interval) else "")


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&#~$])", r"\\\1", " ".join(text.split()))
