import signal
from pathlib import Path

import pytest

from tests.batch.library import write_draft
from uilm.batch import workers
from uilm.batch.run import in_this_process


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture(autouse=True)
def _ctrl_c_is_heard():
    """A shell starts background jobs with Ctrl-C ignored, and their children inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def no_workers(monkeypatch):
    """Spare the seconds that processes take to start, where a test is not about them."""
    monkeypatch.setattr(workers, "in_workers", lambda jobs, count: in_this_process(jobs))


@pytest.fixture
def shop():
    return write_draft(Path("shop.sketch"))
