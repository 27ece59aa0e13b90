import sys

import pytest
from typer.testing import CliRunner

from uilm.cli import app


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["data"], "conda env create -f environment.yml"),
        (["data=much"], "FOLDER=2"),
        (["data=0"], "FOLDER=2"),
        (["data", "--set", "SEED"], "KEY=VALUE"),
        (["data", "--labels", "labels"], "uilm dataset"),
    ],
)
def test_without_detectron2_a_call_gets_one_line_and_writes_nothing(tmp_path, monkeypatch, arguments, remedy):
    monkeypatch.setitem(sys.modules, "detectron2", None)
    result = CliRunner().invoke(app, ["train", *arguments, "-o", str(tmp_path / "out")])
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert remedy in result.stderr
    assert not (tmp_path / "out").exists()
