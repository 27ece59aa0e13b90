import os
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.batch.library import merge, preload, shown, start, tree, write_draft

# A worker dies each time that it opens always.sketch and the first time for once.sketch, and hangs on slow.sketch.
MISHAPS = """
import os, sys, time

def strike(event, arguments):
    name = os.path.basename(str(arguments[0])) if event == "open" else ""
    if name == "always.sketch" or (name == "once.sketch" and not os.path.exists("died")):
        open("died" if name == "once.sketch" else os.devnull, "w").close()
        os._exit(9)
    if name == "slow.sketch":
        os.mkdir(f"hangs-{os.getpid()}")
        time.sleep(120)

if "--multiprocessing-fork" in sys.orig_argv:
    sys.addaudithook(strike)
"""


@pytest.fixture(autouse=True)
def _mishaps(monkeypatch, tmp_path):
    preload(monkeypatch, tmp_path / "site", MISHAPS)


def test_a_dead_worker_costs_only_the_file_that_kills_it():
    for name in ("always", "b", "once", "z"):
        write_draft(f"lib/{name}.sketch")
    Path("lib/empty.sketch").touch()
    run = merge("lib", "-o", "workers", "--jobs", "2", "--only", "sketch,json")
    assert run.exit_code == 2 and Path("died").exists()
    assert "always.sketch: each worker that took this file died" in run.stderr
    assert "empty.sketch: the file is empty" in run.stderr
    assert run.stderr.endswith("5 inputs: 3 merged, 2 failed\n")
    for name in ("b", "once", "z"):
        merge(f"lib/{name}.sketch", "-o", "single", "--only", "sketch,json")
    assert tree("workers") == tree("single")


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize(("send", "stop"), [("killpg", signal.SIGINT), ("kill", signal.SIGTERM)])
def test_a_stopped_run_ends_its_workers_and_can_be_resumed(no_workers, send, stop):
    for name in ("a", "slow", "z"):
        write_draft(f"lib/{name}.sketch")
    process = start("lib", "--jobs", "1", "--only", "sketch,json", start_new_session=True)
    assert "a.sketch: 3 layers" in process.stdout.readline()
    while not (marks := list(Path().glob("hangs-*"))):
        assert process.poll() is None
        time.sleep(0.05)
    getattr(os, send)(process.pid, stop)
    _, said = process.communicate(timeout=60)
    assert process.returncode == 128 + stop and "Traceback" not in said
    with pytest.raises(ProcessLookupError):
        os.kill(int(marks[0].name.removeprefix("hangs-")), 0)
    assert list(tree("uilm-out")) == [".uilm", ".uilm/a.receipt", "a.json", "a.sketch"]
    assert merge("lib", "--only", "sketch,json").stderr == "3 inputs: 2 merged, 1 up to date\n"
    assert len(shown("uilm-out")) == 6
