"""The jobs of `uilm code`, and the index of the pages in its folder."""

from dataclasses import replace
from pathlib import Path, PurePosixPath

from ..output.assets.options import AssetOptions
from ..output.code.site import INDEX, index_page
from ..output.contents import OutputOptions, Part
from ..pipeline.settings import Settings
from ..pipeline.sources import is_draft
from .job import Job
from .owned import OwnedFiles
from .plan import plan_jobs


def plan_pages(paths: list[Path], output: Path, settings: Settings, assets: AssetOptions, *, merge: bool) -> list[Job]:
    """A screenshot's text has to be read, since a page is to have it live."""
    jobs = plan_jobs(paths, output, replace(settings, merge=merge), OutputOptions((Part.CODE,), assets))
    OwnedFiles(output, "index").check([INDEX])
    return [replace(job, settings=replace(job.settings, ocr=not is_draft(job.source))) for job in jobs]


def write_index(folder: Path) -> tuple[Path | None, list[str]]:
    """List the pages of this run and of earlier ones. Returns the index, unless there are none, and any notices."""
    pages = sorted(PurePosixPath(page.relative_to(folder).as_posix()) for page in folder.rglob(f"*.{Part.CODE}/*.html"))
    if not pages:
        return None, []
    return folder / INDEX, OwnedFiles(folder, "index").save({INDEX: index_page(pages)})
