"""The exported detector, which runs in ONNX Runtime with no torch, download or network."""

import os
from typing import Any

import cv2
import numpy as np

from ..detections import Detections
from ..errors import InputError, SetupError
from ..files import StrPath, read_input
from ..table import LayerTable
from .boundary import Image, boundary_map
from .scale import working_scale
from .settings import OTHER_WEIGHTS, SHIPPED_WEIGHTS, Settings, network_input
from .tiling import detect_pyramid

_CUDA = "CUDAExecutionProvider"
_FATAL_ONLY = 4


class Detector:
    """Finds graphics and cards with the shipped weights, or with an ONNX file that `uilm train` wrote.

    `device` is "cpu" or "cuda". `threads` limits the cores that one call uses.
    """

    def __init__(self, weights: StrPath | None = None, device: str = "cpu", *, threads: int | None = None) -> None:
        path = SHIPPED_WEIGHTS if weights is None else weights
        self._session = _open_session(path, device, threads)
        self.settings = Settings.from_metadata(self._session.get_modelmeta().custom_metadata_map, path)

    def working_scale(self, width: float, height: float) -> float:
        """Return the factor by which these weights want a screen of this size resized."""
        return working_scale(width, height) * self.settings.zoom

    def detect(
        self,
        image: Image,
        table: LayerTable | None = None,
        *,
        scale: float | None = None,
        min_score: float | None = None,
    ) -> Detections:
        """Return the graphics and cards of an (H, W, 3) RGB image in its own pixels, best first.

        With a `table`, whose boxes are in the same pixels, the boundary prior is fused in. `scale` overrides the
        factor that is chosen from the image's size, and `min_score` the thresholds that were tuned with the weights.
        """
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise ValueError(f"the image must be (H, W, 3) uint8, not {image.shape} {image.dtype}")
        height, width = image.shape[:2]
        scale = self.working_scale(width, height) if scale is None else scale
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        if size != (width, height):
            method = cv2.INTER_AREA if scale < 0.75 else cv2.INTER_LINEAR
            image = np.asarray(cv2.resize(image, size, interpolation=method), dtype=np.uint8)
        prior = None if table is None else boundary_map(table, image.shape, scale=scale)
        found = self.detect_prepared(image, prior)
        found.boxes = np.minimum(found.boxes * ((width / size[0], height / size[1]) * 2), (width, height) * 2)
        if min_score is not None:
            return found[found.scores >= min_score]
        tuned = self.settings.min_scores if table is None else self.settings.min_scores_with_map
        floors = dict(zip(self.settings.classes, tuned, strict=True))
        return found[found.scores >= [floors[label] for label in found.labels]]

    def detect_prepared(self, image: Image, prior: Image | None) -> Detections:
        """Return every candidate, however weak, in an image and its boundary map that are at the working scale."""
        pixels = network_input(image, prior, self.settings.fusion)
        return detect_pyramid(self._run, pixels, self.settings.zoom, self.settings.levels)

    def _run(self, pixels: Image) -> Detections:
        boxes, scores, classes = self._session.run(None, {"pixels": pixels})
        return Detections(boxes, np.array(self.settings.classes)[classes], scores)


def _open_session(path: StrPath, device: str, threads: int | None) -> Any:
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
    options.add_session_config_entry("session.force_spinning_stop", "1")  # leaves the cores to the caller between runs
    try:
        session = onnxruntime.InferenceSession(data, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower base
        raise InputError("not an ONNX model, or a damaged one", OTHER_WEIGHTS, path) from error
    if device == "cuda":
        session.set_providers([_CUDA, "CPUExecutionProvider"])
        if _CUDA not in session.get_providers():
            remedy = "Check the GPU's driver and the CUDA and cuDNN libraries, or use --device cpu"
            raise SetupError("ONNX Runtime could not start CUDA", remedy)
    return session
