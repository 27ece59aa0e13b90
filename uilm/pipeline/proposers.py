"""The three methods, for inputs that have layers."""

from functools import partial

from ..boxes import Box
from ..detections import Detections
from ..fusion.layers.gather import gather_layers
from ..fusion.layers.rules import propose_by_rules
from ..fusion.proposal import Proposal, mergeable
from ..methods import Method
from ..table import LayerTable
from .areas import Draw, find_areas
from .models import scorer_for
from .settings import Settings

_FAINTEST_EVIDENCE = 0.05


def propose(table: LayerTable, draw: Draw, settings: Settings) -> list[Proposal]:
    """Return sets of layers that share none. `least_score` says which of them to merge."""
    if mergeable(table).sum() < 2:
        return []
    if settings.method is Method.CLASSICAL:
        return propose_by_rules(table)
    if settings.method is Method.LEARNED:
        return gather_layers(table, find_areas(table, draw, settings, min_score=settings.min_score))
    from ..fusion.layers.scoring import propose_by_scorer

    return propose_by_scorer(table, scorer_for(settings), partial(evidence_in, table, draw, settings))


def evidence_in(table: LayerTable, draw: Draw, settings: Settings, around: Box) -> Detections:
    return find_areas(table, draw, settings, around, _FAINTEST_EVIDENCE)


def least_score(settings: Settings) -> float:
    if settings.min_score is not None:
        return settings.min_score
    return float(scorer_for(settings).threshold) if settings.method is Method.FUSED else 0.0
