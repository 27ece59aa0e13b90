# Detectron2's Cascade R-CNN on the backbone, head sizes and schedule of `lite`.
_BASE_: faster-rcnn
MODEL:
  ROI_HEADS:
    NAME: PartialLabelCascadeROIHeads
