# For training the detector. Running it needs none of this. docs/training.md has the CUDA variant.
name: uilm-train
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - detectron2=0.6=cpu*
  - pytorch-cpu=2.10
  - torchvision
  - pip
  - pip:
      - faster-coco-eval>=1.6
      - onnx>=1.17
      - safetensors>=0.4
      - timm>=1.0.9
      - -e .[test]
