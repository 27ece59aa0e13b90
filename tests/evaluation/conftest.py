import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_plot(monkeypatch):
    """The plot takes longer than all the rest of a small run."""
    monkeypatch.setattr("uilm.evaluation.plot.plot_png", lambda sections: b"")
