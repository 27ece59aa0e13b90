from .tree import Board as Board
from .tree import Draft as Draft
from .tree import Layer as Layer
from .tree import read_draft as read_draft
