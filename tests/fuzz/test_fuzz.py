from collections import Counter

import pytest

from tests.fuzz.targets import NAMES, Targets


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("target", NAMES)
def test_damaged_input_is_read_or_refused(tmp_path, target):
    targets = Targets(tmp_path)
    outcomes = Counter(
        targets.run(target, seed) for seed in range(60 if target in ("draft", "fig", "response") else 150)
    )
    assert outcomes["read"] > 10  # or the damage is too coarse to reach far
