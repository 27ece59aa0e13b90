import json
from pathlib import Path

import numpy as np
from PIL import Image

from tests.evaluation.labelled import bench, figures, uilm, write_coco, write_json, write_lines, write_paired
from uilm.batch.owned import OwnedFiles
from uilm.methods import Method

RIGHT, WRONG = (0, 0xA5, 0x50), (0xF0, 0x14, 0x2D)


def shows(pixels, colour):
    return (pixels == colour).all(axis=2).any()


def test_with_no_data_every_method_runs_on_generated_drafts():
    result = uilm("bench", "--generate", 1, "-o", "out", "--misses", 1)
    assert result.exit_code == 0
    for task in ("drafts as saved", "drafts flattened", "boards as screenshots", "cards"):
        assert len({figures(task, method)["labelled"] for method in Method}) == 1
    assert figures("drafts flattened", "fused")["recall"] > figures("drafts flattened", "all-shape groups")["recall"]
    assert "fused's lead" in result.stdout
    assert {path.name for path in Path("out").glob("b*")} == {"bench.json", "bench.md", "bench.png", "bench.misses.png"}


def test_table_markdown_json_and_plot_give_the_same_figures():
    write_paired("set")
    theirs = write_lines("p.jsonl", {"home.png": []}).replace("theirs", "$\\oops$")
    text = bench("set", "--predictions", theirs).stdout
    assert next(line for line in text.splitlines() if "all-shape" in line).split()[2:5] == ["0.500"] * 3
    assert "| all-shape groups | 0.500 | 0.500 | 0.500 |" in Path("out/bench.md").read_text("utf-8")
    assert shows(np.array(Image.open("out/bench.png").convert("RGB")), (0xE6, 0x9F, 0))


def test_the_sheet_marks_each_contenders_errors_in_its_own_column(no_plot):
    labels = write_paired("set")
    write_json(labels, {"boards": {"home": {"groups": [{"layers": ["a1", "a2"]}]}}})
    theirs = write_lines("p.jsonl", {"home.png": []})
    bench("set", "--predictions", theirs, pictures=True)
    first_row = np.array(Image.open("out/bench.misses.png"))[100:300]
    _, baseline, classical, other = (first_row[:, 290 * place : 290 * place + 290] for place in range(4))
    assert shows(classical, WRONG)
    assert not shows(baseline, WRONG)
    assert not shows(other, WRONG)
    assert not shows(other, RIGHT)


def test_without_the_extra_the_rest_is_done_and_no_old_plot_stays(monkeypatch):
    write_coco("set")
    OwnedFiles(Path("out"), "bench").save({"bench.png": b"of an earlier run"})
    monkeypatch.setattr("uilm.cli.bench.find_spec", lambda name: None)
    result = bench("set", "--json")
    assert result.exit_code == 0
    assert result.stderr.count('pip install ".[bench]"') == 2
    assert json.loads(result.stdout) == json.loads(Path("out/bench.json").read_bytes())
    assert "mAP" not in figures("icons", "classical")
    assert not Path("out/bench.png").exists()
