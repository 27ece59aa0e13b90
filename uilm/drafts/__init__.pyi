from .drawing import Renderer as Renderer
from .tabulate import layer_table as layer_table
from .tree import Board as Board
from .tree import Draft as Draft
from .tree import Layer as Layer
from .tree import read_draft as read_draft
