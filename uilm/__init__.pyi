from .api import code as code
from .api import merge as merge
from .detections import Detections as Detections
from .errors import InputError as InputError
from .errors import UilmError as UilmError
from .output.result_json import read_result as read_result
from .pipeline.screens import detect as detect
from .result import Component as Component
from .result import MergeResult as MergeResult
from .table import LayerTable as LayerTable

__version__: str
