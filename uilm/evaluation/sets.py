"""Which labelled sets a call names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..datasets.pages.screens import TRUTH
from ..datasets.store import INDEX
from ..drafts.figma.rest import is_response
from ..errors import InputError
from ..files import read_input
from ..pipeline.inputs import find_inputs
from ..pipeline.sources import DRAFT_SUFFIXES
from .drafts import LabelledDraft
from .pages import LabelledPage, labelled_pages
from .predictions import CATEGORIES
from .screenshots import LabelledScreenshot, labelled_screenshots

_INDEXES = (INDEX, "_annotations.coco.json", TRUTH)  # the second is Roboflow's
_GENERATED_SEED = 20_000  # far from the seeds that training sets are made with
_DEEPEST_SET = 3


@dataclass(frozen=True, slots=True)
class LabelledSet:
    name: str
    path: Path  # its COCO file or `truth.json`, or where its drafts are
    inputs: Sequence[LabelledDraft | LabelledScreenshot | LabelledPage]

    @property
    def files(self) -> list[Path]:
        """All that is read of it."""
        return list(dict.fromkeys([self.path, *(path for one in self.inputs for path in one.files)]))


@dataclass(frozen=True, slots=True)
class SetFinder:
    prefix: str = ""  # of the file names to take
    labels: Path | None = None
    categories: Mapping[str, str] = field(default_factory=CATEGORIES.copy)
    whole: bool = False
    skip: Path | None = None  # the output folder

    def named(self, paths: Sequence[Path]) -> list[LabelledSet]:
        """Return the sets at or below these paths. A folder that holds none is a set of tagged drafts."""
        sets = []
        for path in dict.fromkeys(paths):
            if not path.exists():
                raise InputError("there is no such file or folder", "Check the path", path)
            roots = [] if self.labels and not _index_in(path) else list(_roots_below(path, _DEEPEST_SET))
            sets += [self._set_at(root, "/".join(root.resolve().parts[-2:])) for root in roots or [path]]
        if not (sets := [one for one in sets if one.inputs]):
            if self.prefix:
                raise InputError(f"no labelled file's name begins with {self.prefix}", "Check --prefix", paths[0])
            raise InputError("no draft has a label file", "Name the labels of the draft NAME NAME.json", paths[0])
        return sets

    def generated(self, folder: Path, boards: int) -> LabelledSet:
        """Generate labelled drafts in an empty folder, with no icon sets or photos."""
        from ..datasets.generator import generate_drafts

        files = generate_drafts(folder, boards, seed=_GENERATED_SEED)
        return LabelledSet("generated", folder, [LabelledDraft(path, path.stem, labels) for path, labels in files])

    def _set_at(self, path: Path, name: str) -> LabelledSet:
        name += f" ({self.prefix}*)" if self.prefix else ""
        if index := _index_in(path):
            images = labelled_pages(index) if index.name == TRUTH else labelled_screenshots(index, self.categories)
            return LabelledSet(name, index, [one for one in images if one.name.startswith(self.prefix)])
        files, labels = (path / "files", self.labels or path / "labels") if _is_paired(path) else (path, self.labels)
        drafts = []
        # A .json file in a folder is taken for a response of Figma's API only where a label file names it.
        suffixes = DRAFT_SUFFIXES | {".json"} if labels and labels.resolve() != files.resolve() else DRAFT_SUFFIXES
        for entry in find_inputs([files], suffixes, skip=self.skip):
            label_file = labels and labels / entry.relative.with_suffix(".json")
            if entry.relative.name.startswith(self.prefix) and (label_file is None or label_file.is_file()):
                drafts.append(
                    LabelledDraft(entry.path, entry.relative.with_suffix("").as_posix(), label_file, self.whole)
                )
        return LabelledSet(name, files, drafts)


def _index_in(path: Path) -> Path | None:
    if path.is_file():
        return path if path.suffix.lower() == ".json" and not is_response(read_input(path)) else None
    return next((path / name for name in _INDEXES if (path / name).is_file()), None)


def _is_paired(path: Path) -> bool:
    return (path / "files").is_dir() and (path / "labels").is_dir()


def _roots_below(path: Path, depth: int) -> Iterator[Path]:
    if _index_in(path) or _is_paired(path):
        yield path
    elif depth:
        for folder in sorted(path.glob("[!.]*/")):
            yield from _roots_below(folder, depth - 1)
