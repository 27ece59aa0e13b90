import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from tests.drawing.canvas import BLUE, RED, assert_same, box, painted
from uilm.cli import app
from uilm.drafts.sketch import build


@pytest.fixture
def render(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(boards, *arguments, name="shop.sketch"):
        (tmp_path / name).write_bytes(build.sketch_file(boards))
        return CliRunner().invoke(app, ["render", name, *arguments])

    return run


def board(board_id, colour=RED, side=50, name="Home"):
    return build.artboard(name, (0, 0, side, side), [box((10, 10, 20, 20), colour)], do_objectID=board_id)


def test_chosen_boards_at_a_scale(render, tmp_path):
    result = render([board("A"), board("B", BLUE, name="Cart\x1b[2J")], "--board", "B", "--scale", "2")
    assert (result.exit_code, result.stdout) == (0, "B  Cart\\x1b[2J\n")
    (path,) = (tmp_path / "uilm-out").glob("*.png")
    assert path.name == "B.png"
    assert_same(np.array(Image.open(path)), painted(((20, 20, 40, 40), BLUE)))


def test_repeated_and_unsafe_ids_get_files_of_their_own(render, tmp_path):
    assert render([board(name) for name in ("A", "A", "a", "../up", "NUL")], "-o", "out").exit_code == 0
    names = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.png")}
    assert names == {"out/A.png", "out/A-2.png", "out/a-3.png", "out/___up.png", "out/_NUL.png"}


def test_an_unknown_board_is_refused_before_anything_is_written(render, tmp_path):
    result = render([board("A")], "--board", "A", "--board", "Z")
    assert result.exit_code == 2
    assert "no board Z" in result.stderr
    assert not (tmp_path / "uilm-out").exists()


def test_one_huge_board_does_not_stop_the_rest(render, tmp_path):
    result = render([board("HUGE", side=100_000), board("A")])
    assert result.exit_code == 2
    assert "smaller scale" in result.stderr
    assert [path.name for path in (tmp_path / "uilm-out").glob("*.png")] == ["A.png"]


def test_the_draft_is_never_overwritten(render, tmp_path):
    assert render([board("A")], "-o", ".", name="A.png").exit_code == 2
    assert (tmp_path / "A.png").read_bytes().startswith(b"PK")
