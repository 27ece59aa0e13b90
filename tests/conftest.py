from pathlib import Path

import pytest

REAL_DATA = Path(__file__).parents[2] / "shared" / "data"
# `pytest -m fast`: the core, with no browser, worker process, training or real file.
FAST = (
    "test_images test_imports test_python_calls assets classical/test_background"
    " classical/test_tree code/test_layout code/test_structure drafts/test_export_marks drafts/test_reading"
    " drafts/test_regroup drawing/test_effects drawing/test_paints drawing/test_shapes drawing/test_symbols"
    " drawing/test_text figma/test_drawing figma/test_merging figma/test_rest fusion/test_gather fusion/test_rules"
    " fusion/test_screen_cards fusion/test_screen_graphics merge/test_drafts merge/test_layer_lists"
)


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    fast = {Path(__file__).parent / name for name in FAST.split()}
    for item in items:
        if fast & {item.path.with_suffix(""), item.path.parent} and "real_data" not in item.fixturenames:
            item.add_marker(pytest.mark.fast)


@pytest.fixture(scope="session")
def real_data():
    if not REAL_DATA.is_dir():
        pytest.skip("the real drafts and screenshots are not at ../shared/data")
    return REAL_DATA
