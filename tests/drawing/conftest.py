import pytest

from uilm.drafts.drawing import fonts


@pytest.fixture(autouse=True)
def system_fonts(monkeypatch, tmp_path):
    """An empty folder in place of the machine's fonts, so that pictures are the same everywhere."""
    folder = tmp_path / "fonts"
    folder.mkdir()
    monkeypatch.setattr(fonts, "font_folders", lambda: [folder])
    return folder
