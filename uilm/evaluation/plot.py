"""A benchmark's main figures as a picture: a panel for each task, a bar for each contender."""

import io
import math
import warnings
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from .contenders import BASELINE
from .report import Section
from .tables import HEADLINES

_COLUMNS = 3
_KNOWN = {BASELINE: "#b0b0b0", "classical": "#e69f00", "learned": "#56b4e9", "fused": "#0072b2"}
_OTHERS = ("#009e73", "#cc79a7", "#d55e00", "#f0e442", "#444444")  # with the above, told apart by the colour-blind too


def plot_png(sections: Sequence[Section]) -> bytes:
    """Return the plot as a PNG file. Whiskers are the bootstrap intervals."""
    names = list(dict.fromkeys(name for section in sections for name in section.rows))
    others = [name for name in names if name not in _KNOWN]
    colours = {name: colour for name, colour in _KNOWN.items() if name in names}
    colours |= {name: _OTHERS[place % len(_OTHERS)] for place, name in enumerate(others)}
    columns, rows = min(len(sections), _COLUMNS), math.ceil(len(sections) / _COLUMNS)
    figure = Figure((max(4.4 * columns, 6), rows * (1.1 + 0.6 * len(names)) + 0.4), dpi=110, layout="constrained")
    for place, section in enumerate(sections, 1):
        _draw_panel(figure.add_subplot(rows, columns, place), section, colours)
    handles = [Patch(color=colour) for colour in colours.values()]
    legend = figure.legend(handles, list(colours), loc="outside lower center", ncols=min(len(names), 5), frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a folder's name in a script that the font lacks
        figure.savefig(buffer, format="png")
    return buffer.getvalue()


def _draw_panel(axes: Axes, section: Section, colours: dict[str, str]) -> None:
    measures = HEADLINES[section.task] | {"mAP": "mAP"}
    keys = [key for key in measures if any(key in figures for figures in section.rows.values())]
    thickness = 0.8 / len(section.rows)
    for place, (name, figures) in enumerate(section.rows.items()):
        for row, key in enumerate(keys):
            if figure := figures.get(key):
                y, (low, high) = row - 0.4 + (place + 0.5) * thickness, figure.interval or (figure.value,) * 2
                axes.barh(y, figure.value, 0.9 * thickness, color=colours[name])
                axes.plot([low, high], [y, y], color="#222222", linewidth=1)
                axes.text(1.02, y, f"{figure.value:.2f}", va="center", fontsize=8)
    axes.set_yticks(range(len(keys)), [measures[key].replace("mean ", "") for key in keys])
    axes.set(xlim=(0, 1), ylim=(max(len(keys), 1) - 0.5, -0.5), axisbelow=True)
    axes.set_title(section.title, fontsize=10, loc="left", parse_math=False)
    axes.grid(axis="x", color="#e4e4e4")
    axes.tick_params(length=0, labelsize=9)
    axes.spines[:].set_visible(False)
