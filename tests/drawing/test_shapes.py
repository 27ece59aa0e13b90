import math

import pathops
import pytest

from tests.drawing.canvas import BLUE, RED, WHITE, assert_same, at, box, coverage, draw, ink, opened, painted
from uilm.drafts.document import booleans
from uilm.drafts.sketch import build

SQUARE = (20, 20, 60, 60)


def test_rectangles_are_painted_back_to_front():
    pixels = draw(box((10, 10, 50, 30)), box((40, 20, 30, 60), BLUE), box(SQUARE, isVisible=False))
    assert_same(pixels, painted(((10, 10, 50, 30), RED), ((40, 20, 30, 60), BLUE)))


@pytest.mark.parametrize("height", [60, 30])
def test_oval(height):
    pixels = draw(build.oval("oval", (20, 20, 60, height), build.style(RED)))
    assert coverage(pixels) == pytest.approx(math.pi * 15 * height, rel=0.005)
    assert ink(pixels) == (20, 20, 80, 20 + height)


@pytest.mark.parametrize(("radius", "drawn"), [(10, 10), (500, 30)])
def test_radius_is_limited_by_the_sides(radius, drawn):
    assert coverage(draw(box(SQUARE, radius=radius))) == pytest.approx(3600 - (4 - math.pi) * drawn**2, abs=12)


@pytest.mark.parametrize(("corner", "lost"), [(0, 400 - math.pi * 100), (1, math.pi * 100), (2, 200), (3, 400)])
def test_corner_styles(corner, lost):
    shape = box(SQUARE)
    shape["points"][1] |= {"cornerRadius": 20, "cornerStyle": corner}
    pixels = draw(shape)
    assert coverage(pixels) == pytest.approx(3600 - lost, abs=4)
    assert (at(pixels, 20, 20), at(pixels, 79, 20)) == (RED, WHITE)


def test_radii_of_2025_are_in_the_style():
    pixels = draw(box(SQUARE, style={"corners": {"radii": [20, 0]}}))
    assert [at(pixels, x, y) for x, y in ((20, 20), (79, 20), (79, 79), (20, 79))] == [WHITE, RED, WHITE, RED]


def test_a_path_rounds_its_corners():
    triangle = build.path("triangle", [(10, 10), (90, 10), (10, 90)], build.style(RED))
    triangle["points"][0]["cornerRadius"] = 20
    assert coverage(draw(triangle)) == pytest.approx(3200 - (400 - math.pi * 100), abs=12)


def test_the_oldest_shapes_keep_their_points_under_path():
    part = box((20, 20, 60, 60))
    part["path"] = {"points": part.pop("points"), "isClosed": part.pop("isClosed")}
    del part["style"]
    assert_same(draw(build.combined("shape", [part], build.style(BLUE))), painted((SQUARE, BLUE)))


@pytest.mark.parametrize(
    ("operation", "spans"),
    [(0, [(10, 80)]), (1, [(10, 30)]), (2, [(40, 20)]), (3, [(10, 30), (60, 30)]), (-1, [(10, 30), (60, 30)])],
)
def test_boolean_operations(operation, spans):
    parts = [box((10, 10, 50, 20)), box((40, 10, 50, 20), booleanOperation=operation)]
    expected = painted(*(((x, 10, width, 20), BLUE) for x, width in spans))
    assert_same(draw(build.combined("shape", parts, build.style(BLUE))), expected)


@pytest.mark.parametrize(("rule", "middle"), [(1, WHITE), (0, RED)])
def test_the_fill_rule_decides_whether_an_outline_icon_is_hollow(rule, middle):
    ring = build.combined("ring", [box(SQUARE), box((30, 30, 40, 40))], build.style(RED, windingRule=rule))
    assert_same(draw(ring), painted((SQUARE, RED), ((30, 30, 40, 40), middle)))


def test_united_lines_stay_lines():
    ends = ([(10, 50), (90, 50)], [(50, 10), (50, 90)])
    lines = [build.path("line", points, build.style(), closed=False, booleanOperation=0) for points in ends]
    cross = build.combined("cross", lines, build.style(borders=[build.border(RED, 4)]))
    assert_same(draw(cross), painted(((10, 48, 80, 4), RED), ((48, 10, 4, 80), RED)))


def test_rotation_with_one_flip_inside_a_rotated_group():
    # The wedge fills the top left; a quarter turn takes it to the bottom left, the flip to the bottom right,
    # and the group's quarter turn to the top right.
    turned = {"rotation": 90, "isFlippedHorizontal": True}
    wedge = build.path("wedge", [(20, 20), (80, 20), (20, 80)], build.style(RED), **turned)
    expected = build.path("wedge", [(20, 20), (80, 20), (80, 80)], build.style(RED))
    assert_same(draw(build.group("group", [wedge], rotation=90)), draw(expected))


@pytest.mark.parametrize("combined", [False, True])
@pytest.mark.parametrize(("position", "outer"), [(0, 2), (1, 0), (2, 4)])
def test_border_positions(position, outer, combined):
    style = build.style(RED, borders=[build.border(BLUE, 4, position)])
    shape = build.rectangle("box", SQUARE, style)
    if combined:
        shape = build.combined("halves", [box((20, 20, 40, 60)), box((40, 20, 40, 60), booleanOperation=0)], style)
    start, side = 20 - outer, 60 + 2 * outer
    expected = painted(((start, start, side, side), BLUE), ((start + 4, start + 4, side - 8, side - 8), RED))
    assert_same(draw(shape), expected)


def line(**fields):
    style = build.style(borders=[build.border(RED, 4, position=1)], **fields)
    return build.path("line", [(20, 50), (80, 50)], style, closed=False)


def test_dashes():
    dashed = line(borderOptions={"dashPattern": [10, 15]})
    assert_same(draw(dashed), painted(*(((x, 48, 10, 4), RED) for x in (20, 45, 70))))


def test_line_caps():
    assert ink(draw(line())) == (20, 48, 80, 52)
    assert ink(draw(line(cap=2))) == (18, 48, 82, 52)


def test_arrowhead():
    pixels = draw(line(endMarkerType=2))
    assert (at(pixels, 66, 42), at(pixels, 33, 42), at(pixels, 78, 42)) == (RED, WHITE, WHITE)


def solid(name, parts, rule, **fields):
    return build.combined(name, parts, build.style(RED, windingRule=rule), **fields)


@pytest.mark.parametrize("outer_rule", [0, 1])
@pytest.mark.parametrize("inner", [(0, 1), (1, 1), (1, -1)], ids=["subtracted", "subtracted even-odd", "even-odd"])
@pytest.mark.parametrize("operation", [-1, 0])
@pytest.mark.parametrize("order", [1, -1])
def test_a_nested_shape_keeps_its_hole(outer_rule, inner, operation, order):
    rule, cutting = inner
    ring = solid("ring", [box((0, 0, 30, 30)), box((10, 10, 10, 10), booleanOperation=cutting)], rule)
    first, second = [ring, box((40, 0, 10, 10))][::order]
    pixels = draw(solid("key", [first, second | {"booleanOperation": operation}], outer_rule))
    assert_same(pixels, painted(((0, 0, 30, 30), RED), ((10, 10, 10, 10), "#ffffff"), ((40, 0, 10, 10), RED)))


@pytest.mark.parametrize("failures", [1, 99])
def test_an_operation_that_silently_loses_a_part_is_tried_again_or_reported(monkeypatch, failures):
    operate, left = pathops.op, iter(range(failures))
    monkeypatch.setattr(
        booleans.pathops, "op", lambda a, *more, **k: operate(a, *more, **k) if next(left, None) is None else a
    )
    renderer, board = opened([solid("plus", [box((0, 20, 50, 10)), box((20, 0, 10, 50), booleanOperation=0)], 0)])
    assert_same(renderer.pixels(board), painted(((0, 20, 50, 10), RED), ((20, 0, 10, 50), RED)))
    assert len(renderer.warnings) == (failures > 1)


def with_radius(shape, index, radius):
    shape["points"][index]["cornerRadius"] = radius
    return shape


def test_an_acute_corner_is_cut_back_at_most_half_way():
    spike = with_radius(build.path("spike", [(0, 40), (100, 50), (0, 60)], build.style(RED)), 1, 30)
    assert ink(draw(spike))[2] in (54, 55)


def test_a_corner_beside_a_curve_is_rounded():
    nodes = [(0, 0), (60, 0), ((60, 30), (50, 60), (50, 60)), (0, 60)]
    sharp, rounded = (draw(with_radius(build.path("sail", nodes, build.style(RED)), 1, radius)) for radius in (0, 20))
    assert coverage(sharp) - coverage(rounded) == pytest.approx(20**2 * (1 - math.pi / 4), rel=0.15)


@pytest.mark.parametrize(("is_old", "area"), [(False, 2 / 3 * 80 * 30), (True, 0.3 * 80 * 60)])
def test_a_segment_with_one_handle_is_a_parabola_except_in_old_files(is_old, area):
    arch = build.path("arch", [((10, 70), (10, 70), (50, 10)), (90, 70)], build.style(RED))
    layer = solid("arch", [arch | {"style": None}], 1) if is_old else arch
    assert coverage(draw(layer)) == pytest.approx(area, rel=0.02)


@pytest.mark.parametrize("kind", ["rectangle", "group"])
@pytest.mark.parametrize(("style", "lost"), [(1, 0.226), (2, 0.5), (3, 1), (4, math.pi / 4)])
def test_corner_styles_of_2025(kind, style, lost):
    shape = box((0, 0, 100, 100), style={"corners": {"radii": [30], "style": style}})
    pixels = draw(shape | {"_class": kind, "groupBehavior": 1, "layers": []})
    assert (100**2 - coverage(pixels)) / 4 / 30**2 == pytest.approx(lost, abs=0.005)


def test_a_border_on_some_sides():
    border = build.border(RED, 4, 1) | {"sides": {"topInset": 4, "leftInset": 4, "rightInset": 2, "bottomInset": 0}}
    pixels = draw(box((10, 10, 50, 50), None, style={"borders": [border]}))
    assert_same(pixels, painted(((10, 56, 50, 4), RED), ((58, 10, 2, 50), RED)))


def test_a_border_that_is_drawn_as_a_picture_keeps_its_dashes():
    border = build.border(build.gradient([RED, RED], kind=2), 10)
    style = build.style(borders=[border], borderOptions={"dashPattern": [20]})
    pixels = draw(build.path("line", [(0, 50), (100, 50)], style, closed=False))
    assert_same(pixels, painted(*(((x, 45, 20, 10), RED) for x in (0, 40, 80))))


def test_a_stack_can_paint_its_first_layer_on_top():
    layout = {"_class": "MSImmutableFlexGroupLayout", "stackingOrder": 1}
    stack = build.group("faces", [box((0, 0, 30, 20)), box((10, 0, 30, 20), "#0000ff")], groupLayout=layout)
    assert_same(draw(stack), painted(((10, 0, 30, 20), "#0000ff"), ((0, 0, 30, 20), RED)))
