# The shipped model: the same detector, small enough to train and run on a CPU.
# For that, proposals start at stride 8, half of the RPN's negatives are the hardest ones, a box is pooled with its
# surroundings, and a small gate lets only a tenth of the cells into the RPN's second stage.
_BASE_: paper
MODEL:
  TIMM:
    NAME: mobilenetv4_conv_small.e2400_r224_in1k
    FROZEN_NORM: false
    DROP_LAST_BLOCK: true
  FPN:
    OUT_CHANNELS: 64
    NORM: BN
    SMOOTH_FINEST: false
  ANCHOR_GENERATOR:
    SIZES: [[20], [52], [120], [260]]
  RPN:
    IN_FEATURES: [p3, p4, p5, p6]
    IOU_THRESHOLDS: [0.45, 0.7]
    BATCH_SIZE_PER_IMAGE: 128
    LOSS_WEIGHT: 3.0
    BBOX_REG_LOSS_WEIGHT: 2.0
    PRE_NMS_TOPK_TRAIN: 200
    POST_NMS_TOPK_TRAIN: 56
    PRE_NMS_TOPK_TEST: 1000
  MAD:
    DILATION: 2
    HARD_NEGATIVE_SHARE: 0.5
    MIN_OBJECTNESS: 0.05
    GATE_SHARE: 0.1
    ROI_CONTEXT: 1.3333
    FINEST_ROI: 48
  ROI_HEADS:
    BATCH_SIZE_PER_IMAGE: 40
    POSITIVE_FRACTION: 0.5
  ROI_BOX_HEAD:
    NUM_CONV: 1
    CONV_DIM: 48
    NORM: BN
    NUM_FC: 1
    FC_DIM: 256
    POOLER_RESOLUTION: 8
    POOLER_SAMPLING_RATIO: 1
    BBOX_REG_LOSS_WEIGHT: 0.7
INPUT:
  ZOOM: 1.0
  CROP_SHAPE: [384, 384]
SOLVER:
  OPTIMIZER: AdamW
  BASE_LR: 0.001
  WEIGHT_DECAY: 0.05
  WARMUP_ITERS: 100
  DECAY: linear
  DECAY_AT: [0.4]
  MAX_GRADIENT_NORM: 5.0
  EMA_DECAY: 0.998
DATALOADER:
  NUM_WORKERS: 0
