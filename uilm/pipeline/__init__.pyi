from .screens import detect as detect
from .screens import detect_side_by_side as detect_side_by_side
