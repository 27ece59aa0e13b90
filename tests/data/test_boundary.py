import numpy as np

from uilm.learned.boundary import boundary_map, spatial_fusion
from uilm.table import Kind, LayerTable, Row


def table(*layers):
    rows = [Row(str(at), (at,), "", kind, box, **rest) for at, (kind, box, rest) in enumerate(layers)]
    return LayerTable(rows, (100, 100))


def extent(painted):
    rows, columns = np.nonzero(painted.any(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_a_layer_is_painted_at_its_box_after_origin_and_scale():
    one = table((Kind.PATH, (20, 30, 40, 45), {}))
    assert extent(boundary_map(one, (100, 100))) == (20, 30, 40, 45)
    assert extent(boundary_map(one, (100, 100, 3), scale=2, origin=(10, 20))) == (20, 20, 60, 50)


def test_the_seed_alone_decides_the_colours():
    one = table((Kind.PATH, (20, 30, 40, 45), {}))
    assert np.array_equal(boundary_map(one, (64, 64)), boundary_map(one, (64, 64)))
    assert not np.array_equal(boundary_map(one, (64, 64)), boundary_map(one, (64, 64), seed=1))


def test_a_large_late_layer_hides_no_boundary():
    painted = boundary_map(table((Kind.PATH, (20, 20, 40, 40), {}), (Kind.RECTANGLE, (0, 0, 100, 100), {})), (100, 100))
    outside, outline, inside = (tuple(painted[30, x]) for x in (19, 20, 21))
    assert len({outside, outline, inside}) == 3


def test_groups_unpainted_layers_and_far_layers_leave_no_trace():
    box = (10, 10, 50, 50)
    layers = table((Kind.GROUP, box, {}), (Kind.RECTANGLE, box, {"inked": False}), (Kind.PATH, (1e12, 0, 2e12, 9), {}))
    assert not boundary_map(layers, (100, 100)).any()
    assert not boundary_map(table(), (100, 100)).any()


def test_fusion_lays_the_map_over_the_image_at_30_percent():
    fused = spatial_fusion(np.full((2, 2, 3), 100, np.uint8), np.full((2, 2, 3), 200, np.uint8))
    assert (fused == 130).all()
