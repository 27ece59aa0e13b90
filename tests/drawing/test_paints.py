import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageCms

from tests.drawing.canvas import BLACK, BLUE, GREEN, RED, WHITE, assert_same, at, box, draw, opened, painted, picture
from uilm.drafts.sketch import build

BOARD = (0, 0, 100, 100)
FLAG = {"images/flag.png": picture([RED, BLUE])}
CENTRES = np.arange(100) + 0.5


def test_fills_stack():
    assert_same(draw(box(BOARD, style={"fills": [build.fill(RED), build.fill("#0000ff80")]}))[50, 50], (127, 0, 128))


def test_a_colour_ignores_the_opacity_left_by_a_gradient():
    fill = build.fill(RED) | {"contextSettings": build.context(0.1)}
    assert at(draw(box(BOARD, style={"fills": [fill]})), 50, 50) == RED


def test_linear_gradient():
    pixels = draw(box(BOARD, build.gradient([BLACK, WHITE], (0, 0.5), (1, 0.5))))
    assert_same(pixels[30, :, 0], CENTRES * 2.55)


def test_elliptical_gradient():
    gradient = build.gradient([BLACK, WHITE], (0.5, 0.5), (1, 0.5), kind=1) | {"elipseLength": 0.5}
    distance = np.hypot((CENTRES - 50) / 50, (CENTRES[:, None] - 50) / 25)
    assert_same(draw(box(BOARD, gradient))[..., 0], distance.clip(0, 1) * 255)


def test_angular_gradient():
    pixels = draw(box(BOARD, build.gradient([BLACK, WHITE], kind=2)))
    assert_same(pixels[[90, 50, 10], [50, 10, 50], 0], (64, 128, 191), 2)


def test_gradient_border():
    border = build.border(build.gradient([BLACK, WHITE]), 10, position=1)
    pixels = draw(box(BOARD, None, style={"borders": [border]}))
    assert_same(pixels[:, 5, 0], CENTRES * 2.55)
    assert at(pixels, 50, 20) == WHITE


@pytest.mark.parametrize("reference", ["images/flag.png", "images/flag"])
def test_bitmap(reference):
    pixels = draw(build.bitmap("flag", (10, 10, 40, 20), reference), members=FLAG)
    assert_same(pixels, painted(((10, 10, 20, 20), RED), ((30, 10, 20, 20), BLUE)))


def test_an_image_is_known_by_its_content():
    members = {"images/photo.png": picture([BLUE], kind="JPEG")}
    assert_same(draw(build.bitmap("photo", BOARD, "images/photo.png"), members=members), painted((BOARD, BLUE)), 2)


def test_inline_image():
    inline = {"data": {"_data": base64.b64encode(picture([GREEN])).decode()}}
    assert_same(draw(build.bitmap("photo", BOARD, "", image=inline)), painted((BOARD, GREEN)))


def test_a_cropped_bitmap_shows_only_its_crop():
    cropped = build.bitmap("flag", (40, 10, 20, 20), "images/flag.png", clippingMask="{{0.5, 0}, {0.5, 1}}")
    assert_same(draw(cropped, members=FLAG), painted(((40, 10, 20, 20), BLUE)))


def test_a_shrunk_image_is_smoothed():
    members = {"images/stripes.png": picture([BLACK, WHITE] * 100, side=1)}
    pixels = draw(build.bitmap("stripes", (0, 0, 20, 20), "images/stripes.png"), members=members)
    assert_same(pixels[10, 2:18], 128, 2)


@pytest.mark.parametrize(
    ("mode", "frame", "expected"),
    [
        (0, (0, 0, 70, 30), [((0, 0, 70, 30), BLUE), ((0, 0, 20, 30), RED), ((40, 0, 20, 30), RED)]),
        (1, (20, 0, 10, 20), [((20, 0, 5, 20), RED), ((25, 0, 5, 20), BLUE)]),
        (2, (0, 0, 40, 10), [((0, 0, 20, 10), RED), ((20, 0, 20, 10), BLUE)]),
        (3, (0, 0, 40, 60), [((0, 20, 20, 20), RED), ((20, 20, 20, 20), BLUE)]),
    ],
    ids=["tile", "cover", "stretch", "fit"],
)
def test_image_fills(mode, frame, expected):
    fill = build.fill(BLACK) | {"fillType": 4, "patternFillType": mode, "image": {"_ref": "images/flag.png"}}
    assert_same(draw(box(frame, style={"fills": [fill]}), members=FLAG), painted(*expected))


def test_colour_adjustment():
    style = build.style(colorControls={"isEnabled": True, "saturation": 0})
    assert_same(draw(build.bitmap("flag", BOARD, "images/flag.png", style=style), members=FLAG)[50, 10], (54, 54, 54))


def test_a_tint_recolours_shapes_but_not_pictures():
    layers = [box((0, 0, 20, 20), "#ff000080"), build.bitmap("flag", (50, 50, 40, 20), "images/flag.png")]
    pixels = draw(build.group("icon", layers, style=build.style(GREEN)), members=FLAG)
    assert_same(pixels, painted(((0, 0, 20, 20), "#7fff7f"), ((50, 50, 20, 20), RED), ((70, 50, 20, 20), BLUE)))


def test_a_translucent_tint_does_not_build_up():
    group = build.group("icon", [box((0, 0, 30, 20)), box((10, 0, 30, 20))], style=build.style("#0000ff80"))
    assert_same(draw(group), painted(((0, 0, 40, 20), "#7f7fff")))


def test_a_frame_tells_its_own_fills_from_a_tint_and_an_overlays_backdrop():
    fills = [build.fill(code) | {"layeringType": kind} for kind, code in enumerate((GREEN, BLUE, RED))]
    frame = build.layer("group", "frame", (0, 0, 40, 40), layers=[box((10, 10, 10, 10))], groupBehavior=2)
    assert_same(
        draw(frame | {"style": build.style(fills=fills)}), painted(((0, 0, 40, 40), GREEN), ((10, 10, 10, 10), BLUE))
    )


def test_colour_adjustments_are_not_clipped_between_them():
    controls = {"isEnabled": True, "hue": 0.2 * np.pi, "saturation": 0.7, "brightness": 0.3, "contrast": 0.7}
    photo = build.bitmap("photo", BOARD, "images/a", style=build.style(colorControls=controls))
    assert_same(draw(photo, members={"images/a": picture(["#f50800"])})[50, 50], (213, 145, 78), 3)  # as in Sketch


def test_the_colours_of_a_display_p3_document_are_converted():
    pixels = draw(box((0, 0, 10, 10), "#eb4d3d"), box((10, 0, 10, 10), "#808080"), colorSpace=2)
    assert_same(pixels[5, [5, 15]], [(255, 59, 48), (128, 128, 128)], 2)


def red_and_blue_swapped():
    """Return a profile in which the first channel is sRGB's blue, and the third its red."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"####").replace(b"bXYZ", b"rXYZ").replace(b"####", b"bXYZ")


@pytest.mark.parametrize(
    ("kind", "stored", "profile", "shown"),
    [
        ("JPEG", (255, 0, 0), red_and_blue_swapped(), (0, 0, 255)),
        ("PNG", (255, 0, 0, 128), red_and_blue_swapped(), (127, 127, 255)),
        ("PNG", (255, 0, 0), b"broken", (255, 0, 0)),
    ],
    ids=["opaque", "translucent", "broken"],
)
def test_a_pictures_colour_profile_is_applied(kind, stored, profile, shown):
    buffer = io.BytesIO()
    Image.new("RGBA"[: len(stored)], (8, 8), stored).save(buffer, kind, icc_profile=profile)
    assert_same(
        draw(build.bitmap("photo", BOARD, "images/a"), members={"images/a": buffer.getvalue()})[50, 50], shown, 3
    )


def test_a_group_fill_from_before_tints_is_not_drawn():
    group = build.group("icon", [box(BOARD)], style=build.style(GREEN))
    assert at(draw(group, members={"meta.json": b'{"version": 112}'}), 50, 50) == RED


def test_an_image_reference_never_reaches_the_disk(tmp_path):
    (tmp_path / "secret.png").write_bytes(picture([RED]))
    link = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{tmp_path}/secret.png"/></svg>'.encode()
    layers = [
        build.bitmap("by path", (0, 0, 50, 100), str(tmp_path / "secret.png")),
        build.bitmap("by link", (50, 0, 50, 100), "images/link.png"),
    ]
    renderer, board = opened(layers, members={"images/link.png": link})
    assert_same(renderer.pixels(board), painted((BOARD, "#d9d9d9")))
    assert "href" not in renderer.svg(board)
    assert [warning.split(" is drawn grey")[0] for warning in renderer.warnings] == [
        'Layer "by path"',
        'Layer "by link"',
    ]
