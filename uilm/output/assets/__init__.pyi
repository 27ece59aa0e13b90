from .catalogue import Exported as Exported
from .export import export_assets as export_assets
from .options import AssetFormat as AssetFormat
from .options import AssetOptions as AssetOptions
