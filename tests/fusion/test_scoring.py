"""The learned scorer: the shipped trees, the detector's evidence, and training."""

import io
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

import uilm
from tests.fusion.tables import rows_of, table_of
from tests.fusion.test_rules import CASES, magnifier
from uilm import Detections, InputError
from uilm.cli import app
from uilm.drafts.sketch import build as b
from uilm.fusion.layers.forest import Forest
from uilm.fusion.layers.looks import decide_alike
from uilm.fusion.layers.scoring import choose, propose_by_scorer
from uilm.fusion.proposal import Proposal
from uilm.pipeline.models import scorer_for
from uilm.pipeline.settings import Settings

SHIPPED = scorer_for(Settings())


def merged(table):
    return rows_of(decide_alike([table], [propose_by_scorer(table, SHIPPED)], float(SHIPPED.threshold))[0])


def constant(probability):
    """Return trees that give every candidate this probability, and take the detector's word."""
    leaf = {"roots": np.int32([0]), "feature": np.int16([-1]), "right": np.int32([0])}
    odds = np.float32([np.log(probability / (1 - probability))])
    return replace(SHIPPED, **leaf, value=odds, evidence=np.array([4.0, -1.0]))


@pytest.mark.parametrize(("layers", "expected"), CASES.values(), ids=CASES)
def test_the_shipped_scorer_agrees_on_plain_cases(layers, expected):
    assert merged(table_of(*layers)) == expected


def test_an_illustration_of_hundreds_of_layers_comes_out_whole():
    rng = np.random.default_rng(0)
    parts = [("path", *rng.uniform(60, 240, 2), *rng.uniform(4, 70, 2), {"points": 9}) for _ in range(400)]
    assert merged(table_of(("text", 20, 10, 200, 20), *parts, ("text", 20, 400, 200, 20))) == [tuple(range(1, 401))]


def test_the_best_of_overlapping_candidates_wins():
    assert choose([(0, 1), (0, 1, 2), (2, 3), (4, 5)], np.array([1.0, 2.0, 0.5, -9.0])) == [1]


def test_the_detector_settles_a_doubt_and_is_spared_otherwise():
    table, asked = table_of(*magnifier(10)), []

    def score(probability, *boxes):
        [proposal] = propose_by_scorer(table, constant(probability), lambda box: asked.append(box) or Detections(boxes))
        return proposal.score

    assert score(0.99) == pytest.approx(0.99)
    assert asked == []
    assert score(0.4) < 0.25 < 0.9 < score(0.4, (10, 10, 28, 28))
    assert asked[0] == (10, 10, 28, 28)


def test_the_detector_decides_where_the_trees_overrule_the_rules(monkeypatch):
    table, odds = table_of(*magnifier(10), *magnifier(60)), {(0, 1, 2, 3): 1.6, (0, 1): 1.0, (2, 3): 1.0}
    monkeypatch.setattr(
        "uilm.fusion.layers.scoring.score", lambda _, sets, __: np.array([odds.get(s, -9.0) for s in sets])
    )
    apart = Detections([(10, 10, 28, 28), (60, 10, 78, 28)])
    assert rows_of(propose_by_scorer(table, SHIPPED)) == [(0, 1, 2, 3)]
    assert rows_of(propose_by_scorer(table, SHIPPED, lambda _: apart)) == [(0, 1), (2, 3)]


def test_copies_on_different_boards_get_one_decision():
    tables = [table_of(*magnifier(10)), table_of(*magnifier(200)), table_of(("oval", 0, 0, 9, 9), ("oval", 5, 5, 9, 9))]
    decided = decide_alike(tables, [[Proposal((0, 1), score, "")] for score in (0.9, 0.3, 0.3)], 0.5)
    assert [[proposal.score for proposal in found] for found in decided] == [[0.6], [0.6], []]


def test_damaged_trees_are_refused():
    looping = replace(SHIPPED, right=np.zeros_like(SHIPPED.right)).to_bytes()
    other = io.BytesIO()
    np.savez(other, weights=np.ones(3))
    for data in (looping, other.getvalue(), SHIPPED.to_bytes()[:-99]):
        with pytest.raises(InputError, match="not a uilm scorer"):
            Forest.from_bytes(data, "scorer.npz")


def team_draft(seed, tag):
    """Return a draft in this team's own style, in which two large boxes side by side are one image."""
    rng, ink = np.random.default_rng(seed), b.style("#445566")
    boards = []
    for number in range(12):
        layers = []
        for y in range(0, 600, 150):
            width = float(rng.integers(80, 120))
            pair = [b.rectangle("r", (x, y, width, 90), ink) for x in (10, 20 + width)]
            layers += [b.group(tag, pair), b.oval("o", (340, y, 9, 9), ink), b.text("label", (10, y + 100, 90, 16))]
        boards.append(b.artboard("board", (400 * number, 0, 375, 667), layers))
    return b.sketch_file(boards)


def test_a_team_trains_its_own_scorer_on_tagged_drafts(tmp_path):
    pytest.importorskip("lightgbm")
    (tmp_path / "tagged").mkdir()
    for seed in range(4):
        (tmp_path / "tagged" / f"team{seed}.sketch").write_bytes(team_draft(seed, "#merge#"))
    (tmp_path / "new.sketch").write_bytes(team_draft(9, "group"))
    run = CliRunner().invoke(app, ["train", str(tmp_path / "tagged"), "--preset", "scorer", "-o", str(tmp_path)])
    assert run.exit_code == 0, run.output
    assert "held out by source" in run.output
    assert len(uilm.merge(tmp_path / "new.sketch").components) == 0
    assert len(uilm.merge(tmp_path / "new.sketch", weights=tmp_path / "scorer.npz").components) == 48
