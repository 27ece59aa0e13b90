"""The options of the commands that export assets."""

from typing import Annotated

import typer

from ..output.assets.options import AssetFormat, AssetOptions, parse_scales

ScalesOption = Annotated[str, typer.Option(metavar="LIST", help="The scales of a draft's bitmap assets, as in 1,2,3.")]
AssetFormatOption = Annotated[
    str, typer.Option(metavar="|".join(AssetFormat), help="With auto, vectors are SVG and the rest PNG.")
]
UnusedMastersOption = Annotated[
    bool, typer.Option("--unused-masters", help="Export from symbols that no screen uses, too.")
]
CrfOption = Annotated[
    bool, typer.Option("--crf", help="Cut graphics out of screenshots with the dense CRF. Needs the `crf` extra.")
]
MarkExportsOption = Annotated[
    bool, typer.Option("--mark-exports", help="Set Sketch's export marks on the merged groups.")
]


def asset_options(scales: str, asset_format: str, unused_masters: bool, crf: bool) -> AssetOptions:
    return AssetOptions(parse_scales(scales), asset_format.lower(), unused_masters, crf)
