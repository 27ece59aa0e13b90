"""Every public name tells what it takes, what it gives, and how it is used."""

import dataclasses
import inspect
import pkgutil
import re

import pytest

from docs.reference import ROOT, public_names

PUBLIC = {name: pkgutil.resolve_name(name) for names in public_names().values() for name in names}


def section(docstring, *titles):
    pattern = rf"^(?:{'|'.join(titles)})\n-+\n(.*?)(?=^\w[\w ]*\n-+\n|\Z)"
    return "".join(re.findall(pattern, docstring, re.MULTILINE | re.DOTALL))


def faults_of(thing):
    docstring = inspect.getdoc(thing) or ""
    entries = re.findall(r"^(\w[\w, ]*)", section(docstring, "Parameters", "Attributes"), re.MULTILINE)
    listed = {name.strip() for entry in entries for name in entry.split(",")}
    if inspect.isfunction(thing) or dataclasses.is_dataclass(thing) or section(docstring, "Parameters"):
        yield from (f"no parameter {name}" for name in inspect.signature(thing).parameters if name not in listed)
    elif not listed:
        yield "no parameters or attributes"
    if inspect.isfunction(thing) and not section(docstring, "Returns", "Yields"):
        yield "no result"
    if ">>> " not in section(docstring, "Examples"):
        yield "no example"


@pytest.mark.parametrize("package", public_names())
def test_every_public_name_has_its_parameters_its_result_and_an_example(package):
    things = {name: PUBLIC[name] for name in public_names()[package] if callable(PUBLIC[name])}
    assert [f"{name}: {fault}" for name, thing in things.items() for fault in faults_of(thing)] == []


def test_a_bare_docstring_would_not_do():
    assert list(faults_of(section)) == ["no parameter docstring", "no parameter titles", "no result", "no example"]


def test_what_the_manual_imports_is_public():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
    imports = re.findall(r"^from (uilm[\w.]*) import (.*)", manual, re.MULTILINE)
    things = {name: pkgutil.resolve_name(f"{module}.{name}") for module, names in imports for name in names.split(", ")}
    public = [*PUBLIC.values(), *map(pkgutil.resolve_name, public_names())]
    assert [name for name, thing in things.items() if not any(thing is one for one in public)] == []
