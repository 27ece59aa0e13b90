# Detectron2's Faster R-CNN on the backbone, head sizes and schedule of `lite`.
_BASE_: lite
MODEL:
  ANCHOR_GENERATOR:
    ASPECT_RATIOS: [[0.5, 1.0, 2.0]]
  PROPOSAL_GENERATOR:
    NAME: PartialLabelRPN
  RPN:
    IOU_THRESHOLDS: [0.3, 0.7]
    BBOX_REG_LOSS_WEIGHT: 1.0
    PRE_NMS_TOPK_TRAIN: 100  # here for each level
  ROI_HEADS:
    NAME: PartialLabelROIHeads
