from .result_json import encode_result as encode_result
from .result_json import read_result as read_result
