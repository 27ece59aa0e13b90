"""Data flows one way, so a part imports only from those before it."""

import ast
import re
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "uilm"
ORDER = [
    "root",
    "layout",
    "classical",
    "drafts",
    "learned",
    "fusion",
    "pipeline",
    "output",
    "datasets",
    "batch",
    "api",
    "training",
    "evaluation",
    "cli",
]


def rank(module):
    assert not module or module[0] in ORDER or not (PACKAGE / module[0]).is_dir(), f"{module[0]} has no place in ORDER"
    return ORDER.index(module[0]) if module and module[0] in ORDER else 0


def imported_by(path):
    package = path.relative_to(PACKAGE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = (*package[: len(package) + 1 - node.level], *(node.module.split(".") if node.module else ()))
            yield from ((*base, alias.name) for alias in node.names)


def test_no_part_imports_from_a_later_one():
    backward = [
        (path.name, ".".join(target))
        for path in PACKAGE.rglob("*.py")
        for target in imported_by(path)
        if rank(target) > rank(path.relative_to(PACKAGE).with_suffix("").parts)
    ]
    assert backward == []


# Keys and class names that no other format or library uses.
FORMAT_KEYS = {
    # A layer list may be a pruned copy of Sketch's JSON.
    ("drafts/sketch/", "datasets/generator/", "drafts/layer_list.py"): (
        "_class|do_objectID|symbolID|symbolInstance|symbolMaster|shapeGroup|isEnabled|fillType|hasClippingMask"
        "|exportOptions|attributedString|overrideValues|groupBehavior|isVisible|contextSettings"
    ),
    ("drafts/figma/",): "fillGeometry|fillPaints|absoluteBoundingBox|relativeTransform|nodeChanges|symbolData",
}


def test_only_a_formats_own_package_knows_its_keys():
    strays = [
        (name, key)
        for path in PACKAGE.rglob("*.py")
        for owners, keys in FORMAT_KEYS.items()
        if not (name := path.relative_to(PACKAGE).as_posix()).startswith((*owners, "drafts/figma"))
        for key in re.findall(f'"({keys})"', path.read_text(encoding="utf-8"))
    ]
    assert strays == []


def test_the_document_and_what_works_on_it_import_no_format():
    neutral = [path for part in ("document", "drawing", "regroup") for path in (PACKAGE / "drafts" / part).glob("*.py")]
    neutral += [PACKAGE / "drafts" / "tabulate.py", *(PACKAGE / "output").glob("*/*.py")]
    formats = (("drafts", "sketch"), ("drafts", "figma"))
    assert [path.name for path in neutral for target in imported_by(path) if target[:2] in formats] == []
