import pytest
import torch
from detectron2.layers import ShapeSpec
from detectron2.structures import Boxes
from torchvision.ops import deform_conv2d

from uilm.learned.mad import load_config
from uilm.learned.mad.guided_anchoring import FeatureAdaption, GuidedAnchorRPN
from uilm.learned.mad.sampling import Pyramid

XS = torch.arange(4.0, 100, 8)  # one row of cells at stride 8
SQUARES = torch.stack([XS - 10, XS * 0 + 10, XS + 10, XS * 0 + 30], dim=1)


@pytest.fixture
def rpn():
    shapes = {f"p{level}": ShapeSpec(channels=4, stride=2**level) for level in range(3, 7)}
    return GuidedAnchorRPN(load_config("ga-faster-rcnn"), shapes)


def test_feature_adaption_is_a_deformable_convolution_with_offsets_from_the_shape():
    torch.manual_seed(0)
    features, shapes, adaption = torch.randn(2, 5, 6, 9), torch.randn(6 * 9, 2) * 5, FeatureAdaption(5)
    centres = (torch.cartesian_prod(torch.arange(6), torch.arange(9)).flip(1) + 0.5) * 8
    found = adaption(Pyramid([features], [8]), centres, shapes, 1, torch.zeros(6 * 9).long())

    offsets = adaption.offsets(shapes).view(6, 9, 9, 2).flip(3).flatten(2).permute(2, 0, 1)[None]
    kernel = adaption.kernel.weight.view(5, 3, 3, 5).permute(0, 3, 1, 2).contiguous()
    wanted = deform_conv2d(features[1:], offsets, kernel, adaption.kernel.bias, padding=1)[0].flatten(1).T

    torch.testing.assert_close(found, wanted, atol=1e-4, rtol=1e-4)
    gradients = [torch.autograd.grad(one.square().sum(), adaption.offsets.weight)[0] for one in (found, wanted)]
    torch.testing.assert_close(*gradients, atol=1e-2, rtol=1e-3)


def test_centre_cells_are_positives_and_their_surroundings_are_left_out(rpn):
    def labels(box):
        found = rpn.location_labels(SQUARES, torch.zeros(len(XS)).long(), torch.tensor([box]))
        return {x: label for x, label in zip(XS.tolist(), found.tolist(), strict=True) if label}

    assert labels([4.0, 14, 84, 26]) == {20: -1, 28: -1, 36: 1, 44: 1, 52: 1, 60: -1, 68: -1}
    assert set(labels([18.0, -6, 70, 46]).values()) == {-1}  # the next level's
    assert labels([-16.0, -40, 104, 80]) == {}


def test_the_shape_loss_vanishes_at_the_boxs_own_shape(rpn):
    box = Boxes(torch.tensor([[28.0, 12, 60, 28]]))
    own = torch.tensor([32 / 20, 16 / 20]).log().expand(len(XS), 2)
    assert rpn._shape_loss(own, SQUARES, box) == pytest.approx(0, abs=1e-6)
    assert rpn._shape_loss(own + torch.tensor([2.0, 1]).log(), SQUARES, box) == pytest.approx(0.5 - 0.2 / 2)
