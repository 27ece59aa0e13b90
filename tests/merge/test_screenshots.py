import subprocess
import sys

import numpy as np
import pytest

import uilm
from uilm.classical import ious, sample_feed
from uilm.images import encode_png

METHODS = ["classical", "learned", "fused"]


@pytest.fixture(scope="module")
def feed():
    return sample_feed(scale=3)


@pytest.fixture(scope="module")
def shot(feed, tmp_path_factory):
    path = tmp_path_factory.mktemp("screenshots") / "feed.png"
    path.write_bytes(encode_png(feed.image))
    return path


@pytest.mark.parametrize("min_score", [None, 0.9])
@pytest.mark.parametrize("method", METHODS)
def test_merge_and_detect_agree(shot, method, min_score):
    found, result = (call(shot, method=method, min_score=min_score) for call in (uilm.detect, uilm.merge))
    nodes = [node for node in result.boards[0].structure.walk() if not node.partial]
    assert found.scores.min() >= (min_score or 0)
    assert sorted((one.box, one.score) for one in result.components) == sorted(
        (one.box, one.score) for one in found.labelled("graphic")
    )
    for label in ("card", "graphic"):
        in_tree = sorted(node.box for node in nodes if node.kind == label)
        assert in_tree == sorted(one.box for one in found.labelled(label))
    layers = [layer.id for component in result.components for layer in component.layers]
    assert len(layers) == len(set(layers))


def test_the_default_finds_the_cards_exactly_and_the_icons_as_icons(shot, feed):
    cards = uilm.detect(shot).labelled("card")
    assert len(cards) == len(feed.boxes["card"])
    assert ious(feed.boxes["card"], cards.boxes).max(axis=1).min() > 0.97
    icons = [one.box for one in uilm.merge(shot).components if one.kind == "icon"]
    assert max(x1 - x0 for x0, _, x1, _ in icons) > 64  # pixels, of which three make a point
    assert (ious(feed.boxes["graphic"], icons).max(axis=1) > 0.5).mean() > 0.8


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (700, 375)])
@pytest.mark.parametrize("method", METHODS)
def test_a_blank_image_of_any_shape_has_nothing(method, size):
    assert len(uilm.detect(np.full((*size, 3), 255, np.uint8), method=method)) == 0


@pytest.mark.parametrize("options", [{"method": "best"}, {"min_score": 2}, {"weights": __file__}])
def test_a_bad_choice_is_refused(shot, options):
    with pytest.raises(uilm.InputError):
        uilm.detect(shot, **{"method": "classical", **options})


def test_detecting_does_not_load_numba(shot):
    script = "import sys, uilm; uilm.detect(sys.argv[1]); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, shot], check=False).returncode == 0
