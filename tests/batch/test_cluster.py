import importlib.util
import json
import pickle
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.batch.library import assert_refused, merge, preload, start, tree, write_draft, write_screenshot
from uilm.batch.cluster import _answer, _packed, _work
from uilm.batch.job import Job
from uilm.batch.receipt import program_digest
from uilm.learned.settings import SHIPPED_WEIGHTS
from uilm.methods import Method
from uilm.output.contents import OutputOptions
from uilm.pipeline.settings import Settings

needs_dask = pytest.mark.skipif(not importlib.util.find_spec("distributed"), reason="needs the `dask` extra")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

# No process may leave this machine, and the first worker to get fatal.sketch is killed while it holds that job.
GUARD = """
import os, signal, sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto") and arguments[1][0] != "127.0.0.1":
        raise OSError("only loopback may be used")
    if event == "open" and str(arguments[0]).endswith(os.path.join("source", "fatal.sketch")):
        try:
            os.mkdir("killed")
        except FileExistsError:
            return
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

sys.addaudithook(watch)
"""


@pytest.fixture(autouse=True)
def _guard(monkeypatch, tmp_path):
    preload(monkeypatch, tmp_path / "site", GUARD)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers in another folder, where the inputs' relative paths lead nowhere."""
    home = tmp_path / "cluster"
    home.mkdir()

    def launch(role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, "--scheduler-file", "address.json"]
        return subprocess.Popen([*command, *options], cwd=home, stderr=subprocess.DEVNULL)

    scheduler = launch("scheduler", "--port", "0")
    workers = [launch("worker", "--no-nanny", "--nthreads", "1", "--local-directory", home) for _ in range(2)]
    try:
        while not (home / "address.json").exists() or not (home / "address.json").read_text().endswith("}"):
            assert scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads((home / "address.json").read_text())["address"]
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)
    finally:
        for process in (*workers, scheduler):
            process.kill()
            process.wait()


@needs_dask
def test_a_cluster_that_loses_a_worker_writes_what_one_machine_does(cluster, no_workers):
    for name in ("a", "b", "fatal", "sub/a", "y", "z"):
        write_draft(f"lib/{name}.sketch")
    Path("lib/bad.sketch").write_text("no zip")
    Path("mine.onnx").write_bytes(SHIPPED_WEIGHTS.read_bytes())
    options = ("--weights", "mine.onnx")
    process = start("lib", "-o", "dask", "--scheduler", cluster.address, *options)
    _, said = process.communicate(timeout=300)
    assert process.returncode == 2 and said.endswith("7 inputs: 6 merged, 1 failed\n"), said
    assert f"error: {Path('lib/bad.sketch')}: this is not a Sketch file" in said
    assert sum(worker.poll() is not None for worker in cluster.workers) == 1
    merge("lib", "-o", "local", *options)
    assert tree("dask") == tree("local")


@needs_dask
def test_an_address_where_nothing_answers_is_one_line(shop):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        process = start(shop, "--scheduler", f"tcp://127.0.0.1:{unanswered.getsockname()[1]}")
        _, said = process.communicate(timeout=300)
    assert process.returncode == 2 and said.count("\n") == 1 and "no Dask scheduler answers" in said


@needs_dask
def test_no_path_object_travels_to_a_worker_or_back(monkeypatch, tmp_path):
    """A `WindowsPath` cannot be unpickled on Linux, nor a `PosixPath` on Windows."""
    monkeypatch.setattr("distributed.get_worker", lambda: SimpleNamespace(local_directory=str(tmp_path)))
    Path("layers.json").write_text("no JSON")
    settings = Settings(Method.CLASSICAL, SHIPPED_WEIGHTS)
    good = Job(write_draft("lib/a.sketch"), Path("out/a"), settings, OutputOptions())
    bad = Job(write_screenshot("lib/b.png"), Path("out/b"), settings, OutputOptions(), Path("layers.json"))
    answers = []
    for job in (good, bad):
        sent, files = _packed(job)
        made = _work(sent, program_digest(), files, SHIPPED_WEIGHTS.read_bytes())
        assert b"pathlib" not in pickle.dumps((sent, files, made))
        answers.append(_answer(SimpleNamespace(result=lambda made=made: made), job))
    assert (answers[0].result.source.name, answers[1].path) == ("a.sketch", Path("layers.json"))


def test_a_missing_extra_gets_the_remedy(shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert_refused(merge(shop, "--scheduler", "tcp://127.0.0.1:1"), "`dask` extra")
