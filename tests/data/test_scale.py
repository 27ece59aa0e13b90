import pytest

from uilm.learned.scale import working_scale


@pytest.mark.parametrize("size", [(296, 640), (375, 3000), (750, 1334), (1080, 2340), (1080, 9000), (1440, 3120)])
def test_a_phone_becomes_384_wide_at_any_density(size):
    assert working_scale(*size) * size[0] == pytest.approx(384)


@pytest.mark.parametrize("size", [(24, 24), (768, 1024), (1024, 1800), (1056, 4432), (1440, 900), (1440, 3010)])
def test_icons_tablets_and_long_web_pages_keep_their_size(size):
    assert working_scale(*size) == 1


def test_a_2x_desktop_is_halved():
    assert working_scale(2880, 1800) == 0.5
