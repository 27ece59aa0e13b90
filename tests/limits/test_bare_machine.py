"""A read-only install, on a machine with no fonts and no home folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import uilm

EXAMPLES = Path(__file__).parents[2] / "examples"
SCRIPT = """
import sys
import uilm
from uilm.classical import neighbours
from uilm.drafts.drawing import fonts

fonts.font_folders = list
assert uilm.__file__.startswith(sys.argv[1])
assert neighbours([[0, 0, 4, 4], [4, 0, 8, 4]]).tolist() == [[0, 1]]
for path in sys.argv[2:]:
    result = uilm.merge(path, "out")
    assert result.components and result.assets
"""


def test_everything_works_where_no_cache_can_be_written(tmp_path):
    package = shutil.copytree(Path(uilm.__file__).parent, tmp_path / "site" / "uilm", ignore=lambda *_: ["__pycache__"])
    # Files in the folders' places stop root too, which permissions would not.
    for blocked in (tmp_path / "home", *(init.with_name("__pycache__") for init in package.rglob("__init__.py"))):
        blocked.touch()
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(tmp_path / "home" / "nowhere"))
    before = sorted(package.rglob("*"))
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT, package, EXAMPLES / "shop.sketch", EXAMPLES / "screenshot.png"],
        cwd=tmp_path,
        env=os.environ | places | {"PYTHONPATH": str(package.parent)},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert sorted(package.rglob("*")) == before
