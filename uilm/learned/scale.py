"""The working scale: the detector sees a point of the design as about one pixel, whatever the screen's density."""

from ..density import estimate_density


def working_scale(width: float, height: float) -> float:
    """Return the factor by which a screen is resized for the detector, when nothing but its size is known.

    Parameters
    ----------
    width, height
        Of a screenshot in pixels, or of a board in its units.

    Returns
    -------
    float
        One over the likeliest density. `uilm.classical.screen_scale` is surer, since it also measures the text.

    Examples
    --------
    >>> working_scale(750, 1334), working_scale(1440, 900)
    (0.5, 1.0)
    """
    return 1 / estimate_density((width, height))
