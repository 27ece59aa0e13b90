import runpy
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def test_the_examples_run_and_draw_the_pictures_that_are_shown(tmp_path):
    pytest.importorskip("pydensecrf")
    runpy.run_path(str(DOCS / "draw_routines.py"))["main"](tmp_path)
    shown, drawn = ({path.name for path in (root / "images" / "routines").iterdir()} for root in (DOCS, tmp_path))
    assert shown == drawn
