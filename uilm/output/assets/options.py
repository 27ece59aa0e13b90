"""What the user can choose about assets."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ...errors import InputError

_SMALLEST_SCALE, _LARGEST_SCALE = 0.1, 16


class AssetFormat(StrEnum):
    AUTO = "auto"  # SVG for vectors, and PNG for the rest
    SVG = "svg"
    PNG = "png"
    WEBP = "webp"


@dataclass(frozen=True, slots=True)
class AssetOptions:
    """`scales` are pixels a point, for drafts. `crf` refines the edges of graphics that are cut from screenshots."""

    scales: tuple[float, ...] = (2,)
    format: AssetFormat | str = AssetFormat.AUTO
    unused_masters: bool = False
    crf: bool = False

    def __post_init__(self) -> None:
        if self.format not in list(AssetFormat):
            raise InputError(f'"{self.format}" is not an asset format', f"Choose one of {', '.join(AssetFormat)}")
        if not self.scales or not all(_SMALLEST_SCALE <= scale <= _LARGEST_SCALE for scale in self.scales):
            cause = f"asset scales must lie between {_SMALLEST_SCALE} and {_LARGEST_SCALE}"
            raise InputError(cause, "Pass ones such as 1,2,3")

    def suffix(self, *, vector: bool) -> str:
        return str(self.format) if self.format != AssetFormat.AUTO else "svg" if vector else "png"


def parse_scales(scales: Iterable[float] | float | str) -> tuple[float, ...]:
    """Read one scale or several, which may be a string such as `1x,2x`."""
    listed = scales.split(",") if isinstance(scales, str) else scales if isinstance(scales, Iterable) else [scales]
    try:
        return tuple(sorted({float(str(scale).strip().removesuffix("x")) for scale in listed}))
    except ValueError as error:
        raise InputError(f'"{scales}" is not a list of scales', "Pass ones such as 1,2,3") from error
