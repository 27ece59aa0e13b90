from .options import AssetFormat as AssetFormat
from .options import AssetOptions as AssetOptions
