"""How a merge or a detection is to be done."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..density import check_density
from ..errors import InputError
from ..files import StrPath, read_input
from ..methods import DEFAULT_METHOD, Method


@dataclass(frozen=True, slots=True)
class Settings:
    method: Method = DEFAULT_METHOD
    weights: Path | None = None
    device: str = "cpu"
    min_score: float | None = None  # None: the method's own best threshold
    pages: tuple[str, ...] = ()  # names; with `boards`, empty means all
    boards: tuple[str, ...] = ()  # ids or names
    density: float | None = None  # None: estimated for each screen
    ocr: bool = False
    detector: bool = True  # whether the scorer of layers asks it
    merge: bool = True  # False takes every layer by itself


def settings_for(
    method: Method | str | None,
    weights: StrPath | None,
    device: str,
    min_score: float | None,
    pages: Iterable[str] | str = (),
    boards: Iterable[str] | str = (),
    *,
    density: float | None = None,
    ocr: bool = False,
    detector: bool = True,
) -> Settings:
    """Check a caller's choices once, so that a slip is one error and not one for each input."""
    if method is not None and method not in list(Method):
        raise InputError(f'"{method}" is not a method', f"Choose one of {', '.join(Method)}")
    if device not in ("cpu", "cuda"):
        raise InputError(f'"{device}" is not a device', "Choose cpu or cuda")
    if min_score is not None and not 0 <= min_score <= 1:
        raise InputError(f"no score can be held to {min_score}", "Give a lowest score from 0 to 1")
    if not detector and method == Method.LEARNED:
        raise InputError("the learned method is nothing but the detector", "Leave out --no-detector, or the method")
    check_density(density)
    if weights:
        read_input(weights)
    pages, boards = ((names,) if isinstance(names, str) else tuple(sorted(set(names))) for names in (pages, boards))
    own = Path(weights) if weights else None
    return Settings(Method(method or DEFAULT_METHOD), own, device, min_score, pages, boards, density, ocr, detector)
