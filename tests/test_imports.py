"""Data flows one way, so a part imports only from those before it."""

import ast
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
