import errno
import os
import signal
from pathlib import Path

import pytest

from tests.batch.library import assert_refused, merge, preload, start, tree, write_draft
from uilm.files import write_outputs

KILL_AT = """
import itertools, os, signal
real, calls = os.{step}, itertools.count(1)
os.{step} = lambda *arguments: signal.raise_signal(signal.SIGKILL) if next(calls) == {call} else real(*arguments)
"""


def fail_at(monkeypatch, owner, name, call, fault):
    """Let `fault` strike just before this call of a function, counted from 1."""
    real, calls = getattr(owner, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            fault()
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


def disk_is_full():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize("earlier_run", [False, True])
@pytest.mark.parametrize("file", [1, 3, 5])
def test_a_full_disk_leaves_everything_as_it_was(shop, monkeypatch, earlier_run, file):
    if earlier_run:
        merge(shop, "-o", "deep/out")
    write_draft(shop, "#00aaff")
    before = tree()
    fail_at(monkeypatch, os, "fsync", file, disk_is_full)
    assert_refused(merge(shop, "-o", "deep/out"), "cannot be written", "Free some space")
    assert tree() == before


def test_a_write_that_the_system_cuts_short_leaves_earlier_outputs_whole(shop):
    resource = pytest.importorskip("resource")
    merge(shop)
    write_draft(shop, "#00aaff")
    before, limits = tree(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        run = merge(shop)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_refused(run, "cannot be written")
    assert tree() == before


@pytest.mark.parametrize(
    ("obstacle", "make"), [("out", Path.touch), ("out/shop.assets", Path.touch), ("out/shop.json", Path.mkdir)]
)
def test_a_file_or_folder_in_the_way_is_one_line(shop, obstacle, make):
    Path(obstacle).parent.mkdir(exist_ok=True)
    make(Path(obstacle))
    before = tree()
    assert_refused(merge(shop, "-o", "out"), f"{Path(obstacle)}: ", "a folder")
    assert tree() == before


def test_ctrl_c_while_writing_leaves_the_earlier_outputs(shop, monkeypatch):
    merge(shop)
    write_draft(shop, "#00aaff")
    before = tree()
    fail_at(monkeypatch, os, "fsync", 3, ctrl_c)
    assert merge(shop).exit_code == 130
    assert tree() == before


def test_ctrl_c_while_renaming_waits_until_all_are_new(shop, monkeypatch):
    merge(shop)
    merge(write_draft(shop, "#00aaff"), "-o", "expected")
    fail_at(monkeypatch, Path, "replace", 2, ctrl_c)
    assert merge(shop).exit_code == 130
    assert tree("uilm-out") == tree("expected")


@pytest.mark.parametrize("folder", ["uilm-out", "uilm-out/shop.assets/extra", "uilm-out/shop.code/fonts"])
def test_what_a_killed_run_had_staged_is_cleared_later(shop, monkeypatch, folder):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *_: None)
        write_outputs({Path(folder, "shop.json"): b"old", Path(folder, "other.json"): b"of a run that still writes"})
    old, young = sorted(Path(folder).iterdir(), key=lambda path: path.stat().st_size)
    os.utime(old, (1, 1))
    assert merge(shop).exit_code == 0
    assert (old.exists(), young.exists()) == (False, True)


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs a signal that cannot be caught")
@pytest.mark.parametrize(("step", "call"), [("fsync", 2), ("replace", 2)])
def test_a_kill_while_writing_leaves_whole_files_and_a_rerun_finishes(shop, monkeypatch, tmp_path, step, call):
    merge(shop)
    old = tree("uilm-out")
    merge(write_draft(shop, "#00aaff"), "-o", "expected")
    source, new = shop.read_bytes(), tree("expected")
    with monkeypatch.context() as doomed:
        preload(doomed, tmp_path / "site", KILL_AT.format(step=step, call=call))
        process = start(shop)
        process.communicate()
    assert process.returncode == -signal.SIGKILL
    left = {name: data for name, data in tree("uilm-out").items() if not name.endswith(".tmp")}
    assert shop.read_bytes() == source
    assert old.keys() <= left.keys()
    assert all(data in (old.get(name), new.get(name)) for name, data in left.items())
    assert merge(shop).exit_code == 0
    assert new.items() <= tree("uilm-out").items()
