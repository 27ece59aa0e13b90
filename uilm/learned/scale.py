"""The working scale: the detector sees a point of the design as about one pixel, whatever the screen's density."""

from ..classical.scale import QUAD_HD_HEIGHTS

PHONE_WIDTH = 384
_NARROWEST_PHONE, _WIDEST_PHONE = 200, 1644
_NARROWEST_PAGE = 900
_PAGE_WIDTHS = frozenset({768, 960, 1000, 1024, 1112, 1194, 1200, 1280, 1360, 1366, 1400, 1440, 1536, 1600})
_DENSE_PHONE_WIDTHS = frozenset({1080, 1125, 1170, 1179, 1206, 1220, 1242, 1260, 1284, 1290})
_WIDEST_PLAIN_DESKTOP = 2200


def working_scale(width: float, height: float) -> float:
    """Return the factor by which a screenshot (in pixels) or a board (in points) is resized for the detector.

    A phone screen becomes 384 wide. Anything else keeps its size, or is halved when it is as wide as a 2x display.
    """
    if _is_phone(round(width), round(height)):
        return PHONE_WIDTH / width
    return 0.5 if width > _WIDEST_PLAIN_DESKTOP else 1.0


def _is_phone(width: int, height: int) -> bool:
    """A long web page is upright too, so the usual widths of both decide where the aspect cannot."""
    if not _NARROWEST_PHONE <= width <= _WIDEST_PHONE or height < 1.45 * width:
        return False
    if width in _PAGE_WIDTHS:
        return width == 1440 and height in QUAD_HD_HEIGHTS
    return width < _NARROWEST_PAGE or width in _DENSE_PHONE_WIDTHS or 1.7 <= height / width <= 2.3
