from .document import Board as Board
from .document import Draft as Draft
from .document import Layer as Layer
from .document import LayerType as LayerType
from .drawing import Renderer as Renderer
from .reading import read_draft as read_draft
from .tabulate import layer_table as layer_table
