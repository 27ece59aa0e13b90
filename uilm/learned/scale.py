"""The working scale: the detector sees a point of the design as about one pixel, whatever the screen's density."""

PHONE_WIDTH = 384
_WIDEST_PHONE = 1644
_NARROWEST_PHONE = 200
_PAGE_WIDTHS = frozenset({768, 960, 1000, 1024, 1200, 1280, 1360, 1366, 1400, 1440, 1536, 1600})
_WIDEST_PLAIN_DESKTOP = 2200


def working_scale(width: float, height: float) -> float:
    """Return the factor by which a screenshot (in pixels) or a board (in points) is resized for the detector.

    A phone screen becomes 384 wide. Anything else keeps its size, or is halved when it is as wide as a 2x display.
    """
    aspect = height / width
    # A scrolled capture has no telling aspect, so there the usual widths of web pages decide.
    scrolled_page = not 1.7 <= aspect <= 2.3 and round(width) in _PAGE_WIDTHS
    if aspect >= 1.45 and _NARROWEST_PHONE <= width <= _WIDEST_PHONE and not scrolled_page:
        return PHONE_WIDTH / width
    return 0.5 if width > _WIDEST_PLAIN_DESKTOP else 1.0
