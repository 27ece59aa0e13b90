"""Write an 8-bit copy of the shipped detector, to compare with `uilm bench --weights`.

    python benchmarks/learned_quantised.py DATASET... -o int8.onnx

Needs the training environment. The convolutions are calibrated on crops of these training sets.
"""

import argparse
import itertools
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnxruntime import quantization

from uilm.learned.settings import SHIPPED_WEIGHTS, network_input
from uilm.training.data import CropStream


class Crops(quantization.CalibrationDataReader):
    def __init__(self, datasets: list[Path]) -> None:
        self._samples = itertools.islice(CropStream(dict.fromkeys(datasets, 1.0), augment=False, empty_share=0), 48)

    def get_next(self) -> dict[str, np.ndarray] | None:
        sample = next(self._samples, None)
        return sample and {"pixels": network_input(sample.image, sample.boundary_map, "spatial")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("datasets", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()  # folds the half-precision weights into plain ones
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = folded = str(Path(folder, "folded.onnx"))
        onnxruntime.InferenceSession(SHIPPED_WEIGHTS, options)
        quantization.quantize_static(
            folded,
            arguments.output,
            Crops(arguments.datasets),
            op_types_to_quantize=["Conv", "Relu"],
            per_channel=True,
            activation_type=quantization.QuantType.QUInt8,
        )
    model = onnx.load(arguments.output)
    onnx.helper.set_model_props(model, {entry.key: entry.value for entry in onnx.load(SHIPPED_WEIGHTS).metadata_props})
    onnx.save(model, arguments.output)


if __name__ == "__main__":
    main()
