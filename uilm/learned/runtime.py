"""Opening a model in ONNX Runtime, which then reports to no one."""

import os
from typing import Any

from ..errors import InputError, SetupError
from ..files import StrPath, read_input
from .settings import OTHER_WEIGHTS

_CUDA = "CUDAExecutionProvider"
_FATAL_ONLY = 4


def open_session(path: StrPath, device: str, threads: int | None) -> Any:
    """Return a session of the model at `path` on "cpu" or "cuda", with at most `threads` cores for one run."""
    if device not in ("cpu", "cuda"):
        raise SetupError(f"the device {device!r} is unknown", "Choose cpu or cuda")
    data = read_input(path)
    # The runtime's builds for Linux and macOS read this as they load; the call below is for Windows.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    if device == "cuda" and _CUDA not in onnxruntime.get_available_providers():
        remedy = "Run `pip uninstall onnxruntime` and `pip install onnxruntime-gpu`, or use --device cpu"
        raise SetupError("the installed ONNX Runtime has no CUDA support", remedy)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = threads or 0
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # idle threads leave the cores to others
    try:
        session = onnxruntime.InferenceSession(data, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower base
        raise InputError("not an ONNX model, or a damaged one", OTHER_WEIGHTS, path) from error
    if device == "cuda":
        onnxruntime.preload_dlls()  # or it finds no CUDA and cuDNN that pip has installed
        session.set_providers([_CUDA, "CPUExecutionProvider"])
        if _CUDA not in session.get_providers():
            remedy = "Check the GPU's driver and the CUDA and cuDNN libraries, or use --device cpu"
            raise SetupError("ONNX Runtime could not start CUDA", remedy)
    return session
