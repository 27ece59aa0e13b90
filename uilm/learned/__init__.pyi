from .boundary import boundary_map as boundary_map
from .boundary import spatial_fusion as spatial_fusion
from .detector import Detector as Detector
from .ocr import TextReader as TextReader
from .scale import working_scale as working_scale
