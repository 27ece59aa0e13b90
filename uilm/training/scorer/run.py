"""`uilm train --preset scorer`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from ...batch.owned import OwnedFiles
from ...boxes import Box
from ...datasets.store import open_dataset
from ...detections import Detections
from ...drafts import read_draft
from ...errors import InputError
from ...fusion.layers.forest import Forest
from ...pipeline.designs import Regions
from ...pipeline.proposers import evidence_in
from ...pipeline.settings import Settings
from .boards import LabelledBoard, labelled_boards
from .boosting import fit_forest
from .examples import Examples, examples_of
from .validation import Trial, best_threshold, calibration, evidence_weights, figures
from .variants import flattened, untagged

SCORER = "scorer.npz"
_FOLDS = 4
_VARIANTS = 6
_GENERATED = "generated"  # how the generator's drafts are named; they train every fold, and validate none


def train_scorer(
    sources: Mapping[Path, float],
    out: Path,
    *,
    label_folders: Sequence[Path] = (),
    detector_datasets: Sequence[Path] = (),
    seed: int = 0,
    tell: Callable[[str], None] = lambda line: None,
) -> Path:
    """Train on the labelled drafts below these folders, each with a weight, and write `out/scorer.npz`.

    `detector_datasets` are those that the shipped detector was trained on. Its scores there are too good, so its
    evidence is weighed on the other boards. Without them, the scorer does not use the detector.
    """
    OwnedFiles(out, SCORER).check([SCORER])
    entries = (entry for folder in detector_datasets for entry in open_dataset(folder))
    detector_saw = {entry.name.partition("#")[0] for entry in entries if entry.split == "train"}
    boards: dict[str, list[LabelledBoard]] = defaultdict(list)
    examples: dict[str, list[Examples]] = defaultdict(list)
    for folder, weight in sources.items():
        tell(f"reading {folder}")
        found: dict[str, list[LabelledBoard]] = defaultdict(list)
        for board in labelled_boards(folder, label_folders):
            found[board.source].append(board)
        for source, own in found.items():
            variants = 3 if source.startswith(_GENERATED) else _VARIANTS
            if part := examples_of([(board.table, board.labels) for board in own], variants, seed):
                examples[source].append(part._replace(weights=part.weights * weight))
                boards[source] += [] if source.startswith(_GENERATED) else own
    if not any(part.answers.any() for parts in examples.values() for part in parts):
        raise InputError(
            "no labelled group of two or more layers was found", "Tag groups with #merge#, or pass --labels"
        )

    def fitted(without: Collection[str] = ()) -> Forest:
        return fit_forest([part for source, parts in examples.items() if source not in without for part in parts], seed)

    tell(f"fitting {sum(len(part.answers) for parts in examples.values() for part in parts)} examples")
    forest = fitted()
    groups = Counter({source: sum(len(one.labels.groups) for one in own) for source, own in boards.items() if own})
    if len(groups) < _FOLDS:
        tell(f"fewer than {_FOLDS} sources are real, so the scores are neither validated nor calibrated")
    else:
        held_out = []
        for fold in range(_FOLDS):
            tell(f"validating, fold {fold + 1} of {_FOLDS}")
            names = [source for source, _ in groups.most_common()[fold::_FOLDS]]
            held_out += _trials([board for source in names for board in boards[source]], fitted(names))
        forest = _tuned(forest, held_out, detector_saw, tell)
    for notice in OwnedFiles(out, SCORER).save({SCORER: forest.to_bytes()}):
        tell(f"warning: {notice}")
    return out / SCORER


HeldOut = tuple[LabelledBoard, str, Trial]


def _trials(boards: Sequence[LabelledBoard], forest: Forest) -> list[HeldOut]:
    """Try each screen in both forms. Small masters are left out: most are one icon, which flatters every figure."""
    return [
        (board, form, Trial.of(shape(untagged(board.table)), board.labels, forest))
        for board in boards
        if len(board.table.leaves) > 1 and max(board.table.size) > 128
        for form, shape in (("as saved", lambda table: table), ("flattened", flattened))
    ]


def _tuned(
    forest: Forest, held_out: list[HeldOut], detector_saw: Collection[str], tell: Callable[[str], None]
) -> Forest:
    slope, shift = calibration([trial for _, _, trial in held_out])
    held_out = [(board, form, replace(trial, odds=trial.odds * slope + shift)) for board, form, trial in held_out]
    threshold = best_threshold([trial for _, _, trial in held_out])
    forest = replace(forest.rescaled(slope, shift), threshold=np.array(threshold))

    def report(title: str, entries: Sequence[HeldOut], evidence: np.ndarray) -> None:
        for name in ("as saved", "flattened"):
            trials = [trial.weighed(evidence) for _, form, trial in entries if form == name]
            tell(f"{title}, {name}, {sum(trial.labelled for trial in trials)} groups: {figures(trials, threshold)}")

    tell(f"threshold {threshold}")
    report("held out by source, layers alone", held_out, forest.evidence)
    if not detector_saw:
        return forest
    held_out = _with_evidence(held_out)
    unseen = [entry for entry in held_out if f"{entry[0].draft.stem}/{entry[0].id}" not in detector_saw]
    evidence = evidence_weights([trial for _, _, trial in unseen])
    tell(f"weights of the detector's support and of the constant: {evidence.round(2)}")
    report("held out by source, with the detector", held_out, evidence)
    report("boards that the detector never saw, layers alone", unseen, forest.evidence)
    report("boards that the detector never saw, with the detector", unseen, evidence)
    return replace(forest, evidence=evidence)


def _with_evidence(held_out: list[HeldOut]) -> list[HeldOut]:
    regions_of = lru_cache(maxsize=1)(lambda path: Regions(read_draft(path)))

    def look(board: LabelledBoard, box: Box) -> Detections:
        regions = regions_of(board.draft)
        return evidence_in(untagged(board.table), partial(regions.draw, regions.draft.board(board.id)), Settings(), box)

    return [(board, form, trial.with_evidence(partial(look, board))) for board, form, trial in held_out]
