"""Completing a result with its boards' structures and its assets."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ..drafts.document import Draft
from ..pipeline.outcome import Outcome
from ..result import MergeResult
from ..structure import Node
from .assets.catalogue import Exported
from .assets.from_draft import DraftAssets
from .assets.options import AssetOptions
from .assets.survey import Surveyor
from .tree.finishing import finished, images_by_board, with_cut_outs
from .tree.layers import LayerTree

_NOTHING = Exported({}, (), (), ())


class Described(NamedTuple):
    result: MergeResult
    files: dict[str, bytes]  # by their names in `NAME.assets/`


def describe(
    outcome: Outcome,
    options: AssetOptions | None,
    screens: Collection[int] | None = None,
    seen: set[tuple[int, ...]] | None = None,
) -> Described:
    """Without `options` no asset is made. `screens` limits the work to some boards, by their places in the result.

    `seen` is given the source path of each of a draft's layers that shows.
    """
    result, exported = outcome.result, _NOTHING
    if outcome.draft:
        exported, structures = _of_draft(outcome.draft, outcome, options, screens, seen)
    else:
        if options and outcome.image is not None:
            from .assets.from_screenshot import screenshot_assets  # a draft need not wait for OpenCV

            exported = screenshot_assets(outcome.image, result, outcome.table, options)
        structure, images = result.boards[0].structure, images_by_board(exported.assets).get(0, [])
        structures = {0: with_cut_outs(structure, images)} if structure else {}
    boards = tuple(replace(board, structure=structures.get(index)) for index, board in enumerate(result.boards))
    warnings = result.warnings + tuple(warning for warning in exported.warnings if warning not in result.warnings)
    return Described(
        replace(result, boards=boards, assets=exported.assets, glyphs=exported.glyphs, warnings=warnings),
        exported.files,
    )


def _of_draft(
    draft: Draft,
    outcome: Outcome,
    options: AssetOptions | None,
    screens: Collection[int] | None,
    seen: set[tuple[int, ...]] | None,
) -> tuple[Exported, dict[int, Node]]:
    surveyor = Surveyor(draft, outcome.result, merged=outcome.merged)
    assets, trees, whole = options and DraftAssets(surveyor, options), {}, set()
    everything = surveyor.everything(unused_masters=bool(options and options.unused_masters))
    for survey in everything if screens is None else surveyor.screens(screens):
        trees[survey.index] = LayerTree(survey).root()
        if seen is not None:
            seen.update(part.layer.path for part in survey.parts.root.leaves() if not part.is_covered)
        if assets:
            assets.add(survey)
            whole |= {survey.index} if survey.is_exported else set()
    exported = (
        assets.exported(outcome.result) if assets else _NOTHING._replace(warnings=tuple(surveyor.resources.warnings))
    )
    images = images_by_board(exported.assets)
    return exported, {at: finished(tree, images.get(at, []), is_whole=at in whole) for at, tree in trees.items()}
