# Detectron2's RetinaNet on the backbone and schedule of `lite`.
_BASE_: lite
MODEL:
  META_ARCHITECTURE: PartialLabelRetinaNet
  FPN:
    IN_FEATURES: [res3, res4, res5]
    SMOOTH_FINEST: true
  ANCHOR_GENERATOR:
    SIZES: [[14, 18, 22], [28, 36, 44], [56, 72, 88], [112, 144, 176], [224, 288, 352]]
    ASPECT_RATIOS: [[0.5, 1.0, 2.0]]
  RETINANET:
    NUM_CLASSES: 2
    SMOOTH_L1_LOSS_BETA: 0.0
