"""What a training run is asked to do. Nothing here needs torch, so a bad call is refused at once."""

import importlib.util
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..datasets import open_dataset
from ..errors import InputError, OutputError, SetupError
from .data import CropStream

CHECKPOINT, ONNX, SAFETENSORS, METRICS = "checkpoint.pt", "model.onnx", "model.safetensors", "metrics.jsonl"
_NEEDED = ("detectron2", "torch", "timm", "onnx", "safetensors")


@dataclass(frozen=True)
class Run:
    sources: dict[Path, float]  # data set folders, with their shares of the crops
    out: Path
    preset: str | None = None  # "lite" unless there are weights to start from
    start_from: Path | None = None  # a safetensors file
    overrides: dict[str, Any] = field(default_factory=dict)
    steps: int | None = None  # the run ends, annealed, at whichever of these comes first
    minutes: float | None = None
    resume: bool = False
    validation: tuple[Path, ...] = ()  # the sources themselves if empty
    checkpoint_minutes: float = 3.0
    validation_minutes: float = 15.0
    device: str = "auto"
    processes: int = 1  # on this machine
    machines: int = 1
    machine_rank: int = 0
    url: str | None = None  # where the machines meet
    seed: int = 0

    def check(self) -> None:
        missing = [name for name in _NEEDED if importlib.util.find_spec(name) is None]
        if missing:
            remedy = "Run `conda env create -f environment.yml` in uilm's source folder, and train in that environment"
            raise SetupError(f"training needs {', '.join(missing)}, which this Python lacks", remedy)
        if self.preset and self.start_from:
            raise InputError("weights to start from bring their own preset", "Leave out --preset")
        if self.device not in ("auto", "cpu", "cuda"):
            raise SetupError(f"the device {self.device!r} is unknown", "Choose auto, cpu or cuda")
        if self.machines > 1 and not self.url:
            raise InputError("several machines need an address to meet at", "Pass --url tcp://HOST:PORT")
        if self.machine_rank >= self.machines:
            raise InputError("--machine-rank counts from 0", "Keep it below --machines")
        CropStream(self.sources)
        for folder in self.validation:
            open_dataset(folder)
        self._check_folder()

    def _check_folder(self) -> None:
        if self.resume and not (self.out / CHECKPOINT).is_file():
            raise InputError("there is no checkpoint to resume", "Leave out --resume, or check -o", self.out)
        if not self.resume and any((self.out / name).exists() for name in (CHECKPOINT, ONNX, SAFETENSORS, METRICS)):
            raise OutputError("holds an earlier run", "Pass --resume, or choose another folder with -o", self.out)
        try:
            self.out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"cannot be made ({error.strerror})", "Choose another with -o", self.out) from error
