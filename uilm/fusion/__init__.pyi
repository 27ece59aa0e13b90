from .gather import gather_layers as gather_layers
from .proposal import Proposal as Proposal
from .rules import propose_by_rules as propose_by_rules
