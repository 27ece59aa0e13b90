import numpy as np

from uilm.classical import intersections


def test_many_pairs_give_the_same_areas_as_few():
    corners = np.random.default_rng(0).uniform(0, 100, (2100, 2))
    boxes = np.hstack([corners, corners + 20])
    assert np.array_equal(intersections(boxes, boxes), np.vstack([intersections(box, boxes) for box in boxes]))
