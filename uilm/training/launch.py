"""Starting a run in one process, on several GPUs or machines, or in several CPU processes."""

import logging
import os
import socket
import tempfile
import warnings
from pathlib import Path

import torch
from detectron2.engine import launch

from ..errors import SetupError
from .run import Run
from .trainer import Report, Trainer, starting_point


def train(run: Run, report: Report) -> None:
    """Carry out a checked `run`. `report` takes each line of progress, and must be a module's own function."""
    gpus = torch.cuda.device_count()
    device = "cuda" if run.device == "cuda" or (run.device == "auto" and gpus) else "cpu"
    if device == "cuda" and gpus < run.processes:
        remedy = "Install the CUDA builds as docs/training.md shows, ask for fewer, or use --device cpu"
        raise SetupError(f"torch sees {gpus} GPUs, and the run needs {run.processes}", remedy)
    alone = run.processes * run.machines == 1
    if not alone:
        starting_point(run, "cpu")  # a bad preset or weights file is then one error, not a crash in each process
    if device == "cuda" or alone:
        launch(_work, run.processes, run.machines, run.machine_rank, run.url or "auto", (run, device, report))
        return
    # Detectron2 0.6's launcher insists on CUDA and NCCL, so CPU processes meet through Gloo.
    with tempfile.TemporaryDirectory() as folder:
        url = run.url or (Path(folder) / "meeting").as_uri()
        torch.multiprocessing.spawn(_work_on_cpu, (run, url, report), run.processes)


def _work(run: Run, device: str, report: Report) -> None:
    # Neither is the user's business: Detectron2 0.6 predates today's torch, and timm lists the classifier it drops.
    warnings.filterwarnings("ignore", "torch.meshgrid|Grad strides do not match")
    logging.getLogger("timm").setLevel(logging.ERROR)
    Trainer(run, device, report).train()


def _work_on_cpu(local_rank: int, run: Run, url: str, report: Report) -> None:
    if run.machines == 1 and os.name == "posix":
        os.environ.setdefault("GLOO_SOCKET_IFNAME", socket.if_indextoname(1))  # loopback
    torch.set_num_threads(max(torch.get_num_threads() // run.processes, 1))
    rank, size = run.machine_rank * run.processes + local_rank, run.machines * run.processes
    torch.distributed.init_process_group("gloo", init_method=url, rank=rank, world_size=size)
    try:
        _work(run, "cpu", report)
    finally:
        torch.distributed.destroy_process_group()
