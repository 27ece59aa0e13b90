"""The methods, for inputs that have layers."""

from ..fusion.rules import propose_by_rules
from ..table import LayerTable
from .merging import Proposer
from .settings import Settings


def proposer(settings: Settings) -> Proposer:
    def propose(table: LayerTable) -> list:
        return [found for found in propose_by_rules(table) if found.score >= (settings.min_score or 0)]

    return propose
