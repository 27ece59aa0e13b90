# GA-Faster R-CNN: `faster-rcnn` with guided anchors.
_BASE_: faster-rcnn
MODEL:
  ANCHOR_GENERATOR:
    ASPECT_RATIOS: [[1.0]]  # the square that each cell's shape starts from
  PROPOSAL_GENERATOR:
    NAME: GuidedAnchorRPN
  RPN:
    PRE_NMS_TOPK_TRAIN: 400  # for all levels together
  ROI_HEADS:
    IOU_THRESHOLDS: [0.6]  # the paper's advice for its better proposals
