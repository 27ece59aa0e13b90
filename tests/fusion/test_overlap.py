import numpy as np
import pytest

from uilm.classical.overlap import containment, intersections, ious, neighbours


def random_boxes(seed, count):
    rng = np.random.default_rng(seed)
    corners = rng.integers(0, 60, (count, 2))
    return np.hstack([corners, corners + rng.integers(0, 20, (count, 2))]).astype(float)


@pytest.mark.parametrize("count", [40, 400])  # numba takes over at 100,000 pairs
def test_the_kernels_agree_with_plain_numpy(count):
    a, b = random_boxes(0, count), random_boxes(1, count - 10)
    sides = np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2])
    shared = sides.clip(0).prod(axis=2)
    area_a, area_b = ((boxes[:, 2:] - boxes[:, :2]).prod(axis=1) for boxes in (a, b))
    assert np.array_equal(intersections(a, b), shared)
    assert np.allclose(ious(a, b), shared / np.maximum(area_a[:, None] + area_b - shared, 1e-9))
    assert np.allclose(containment(a, b), shared / np.maximum(area_a[:, None], 1e-9))


@pytest.mark.parametrize("gap", [0, 3.5])
def test_neighbours_agree_with_plain_numpy(gap):
    boxes = random_boxes(1, 80)
    apart = np.maximum(boxes[:, None, :2] - boxes[:, 2:], boxes[:, :2] - boxes[:, None, 2:]).max(axis=2)
    assert np.array_equal(neighbours(boxes, gap), np.argwhere(np.triu(apart <= gap, 1)))


def test_no_boxes_and_wrong_shapes():
    assert ious([], [[0, 0, 1, 1]]).shape == (0, 1)
    assert neighbours([]).shape == (0, 2)
    with pytest.raises(ValueError, match="shape"):
        intersections([[0, 0, 1]], [])
