import numpy as np


def best_ious(wanted, found):
    """For each wanted box, its largest IoU with a found one."""
    a, b = np.array(wanted, float).reshape(-1, 1, 4), np.array(found, float).reshape(1, -1, 4)
    shared = np.clip(np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2]), 0, None).prod(axis=2)
    area_a, area_b = ((boxes[..., 2:] - boxes[..., :2]).prod(axis=2) for boxes in (a, b))
    return (shared / (area_a + area_b - shared)).max(axis=1, initial=0)


def assert_same_boxes(wanted, found, iou):
    assert len(found) == len(wanted)
    assert best_ious(wanted, found).min() >= iou
