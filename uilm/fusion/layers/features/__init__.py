"""What the scorer knows of a candidate. Stored scorers go by the features' names, so a name keeps its meaning."""

from collections.abc import Sequence

import numpy as np

from ..candidates import Candidate
from ..leaves import Leaves
from . import context, layout, members
from .sets import Sets


def describe(leaves: Leaves, candidates: Sequence[Candidate]) -> dict[str, np.ndarray]:
    """Return one column, by name, for each feature."""
    sets = Sets(leaves, candidates)
    parts = (*members.FEATURES, *layout.FEATURES, *context.FEATURES)
    return {name: column for part in parts for name, column in part(leaves, sets)}
