from .detections import Detections as Detections
from .errors import InputError as InputError
from .errors import UilmError as UilmError
from .table import Kind as Kind
from .table import LayerTable as LayerTable
