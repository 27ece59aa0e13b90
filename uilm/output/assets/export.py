"""The one call that exports the assets of any input."""

from ...pipeline.outcome import Outcome
from .catalogue import Exported
from .options import AssetOptions


def export_assets(outcome: Outcome, options: AssetOptions | None = None) -> Exported:
    """Return the files of `NAME.assets/`, and what the result is to say about them. Nothing is written."""
    options = options or AssetOptions()
    if outcome.draft:
        from .from_draft import draft_assets

        return draft_assets(outcome.draft, outcome.result, options)
    if outcome.image is not None:
        from .from_screenshot import screenshot_assets

        return screenshot_assets(outcome.image, outcome.result, outcome.table, options)
    raise ValueError("the outcome holds neither a draft nor an image")
