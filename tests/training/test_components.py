import numpy as np
import pytest
import torch
from detectron2.modeling import build_model
from detectron2.modeling.poolers import ROIPooler
from detectron2.structures import Boxes
from detectron2.utils.events import EventStorage
from torchvision.ops import deform_conv2d

from uilm.boxes import as_boxes
from uilm.datasets import Ignored, Sample
from uilm.errors import InputError
from uilm.learned.mad import load_config
from uilm.learned.mad.cascade_heads import ContextPooler
from uilm.learned.mad.cascade_rpn import CascadeRPN, iou_loss
from uilm.learned.mad.config import default_config, overrides_of, with_overrides
from uilm.learned.mad.sampling import AdaptiveConv, Pyramid
from uilm.learned.mad.targets import ignored_classes
from uilm.training.batches import model_input
from uilm.training.solver import learning_rate

OFFLINE = {"MODEL.TIMM.PRETRAINED": False, "MODEL.DEVICE": "cpu"}
SMALL = ["lite", "faster-rcnn", "ga-faster-rcnn", "cascade-rcnn", "retinanet"]
LABELLED, SILENT = Ignored(), Ignored(everywhere=True)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def noise(boxes=(), classes=(), ignored=(LABELLED, LABELLED)):
    image, prior = np.random.default_rng(0).integers(256, size=(2, 128, 128, 3), dtype=np.uint8)
    return Sample(image, prior, as_boxes(boxes), np.array(classes, np.int64), ignored)


def backward(preset, sample, fusion="spatial"):
    model = build_model(load_config(preset, OFFLINE | {"MODEL.FUSION": fusion})).train()
    with EventStorage():
        losses = model([model_input(sample, fusion)] * (1 if preset == "paper" else 2))
    sum(losses.values()).backward()
    return model, losses


def test_adaptive_convolution_is_a_deformable_one_with_the_anchors_offsets():
    stride, (height, width) = 8, (6, 9)
    features, conv = torch.randn(2, 5, height, width, requires_grad=True), AdaptiveConv(5)
    centres, sides = torch.rand(2, height, width, 2) * 90 - 10, torch.rand(2, height, width, 2) * 50 + 2
    anchors = torch.cat([centres - sides / 2, centres + sides / 2], dim=3).view(-1, 4)
    images = torch.arange(2).repeat_interleave(height * width)
    pyramid = Pyramid([torch.randn(2, 5, 12, 18), features], [4, stride])
    found = conv(pyramid, anchors, images, torch.ones_like(images)).view(2, height, width, 5).permute(0, 3, 1, 2)

    rows, columns = torch.meshgrid(torch.arange(height), torch.arange(width), indexing="ij")
    offsets = []
    for down in (-1, 0, 1):
        for across in (-1, 0, 1):
            offsets.append((centres[..., 1] + down * sides[..., 1] / 2) / stride - 0.5 - (rows + down))
            offsets.append((centres[..., 0] + across * sides[..., 0] / 2) / stride - 0.5 - (columns + across))
    kernel = conv.kernel.weight.view(5, 3, 3, 5).permute(0, 3, 1, 2).contiguous()
    wanted = deform_conv2d(features, torch.stack(offsets, dim=1), kernel, conv.kernel.bias, padding=1)

    torch.testing.assert_close(found, wanted, atol=1e-4, rtol=1e-4)
    gradients = [torch.autograd.grad(result.square().sum(), features)[0] for result in (found, wanted)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-4)


def test_the_papers_pooling_is_detectron2s_roi_align():
    strides = [4, 8, 16, 32]
    levels = [torch.randn(2, 3, 640 // stride, 640 // stride) for stride in strides]
    boxes = [Boxes(torch.tensor([[40.0, 50, 70, 90], [60, 60, 250, 200]])), Boxes(torch.tensor([[40.0, 40, 600, 590]]))]
    wanted = ROIPooler(7, [1 / stride for stride in strides], 2, "ROIAlignV2")(levels, boxes)
    found = ContextPooler(load_config("paper"))([Pyramid(levels, strides)], boxes)
    torch.testing.assert_close(found, wanted, atol=1e-4, rtol=1e-4)


def test_the_first_stage_takes_centre_cells_and_leaves_out_ambiguous_ones():
    cfg = load_config("lite", OFFLINE)
    rpn = CascadeRPN(cfg, build_model(cfg).backbone.output_shape())
    xs = torch.arange(4.0, 100, 8)  # one row of cells at stride 8, through the boxes' centres
    squares = torch.stack([xs - 10, xs * 0 + 10, xs + 10, xs * 0 + 30], dim=1)

    def owners(*boxes):
        cells, matches = rpn.centre_cells(squares, torch.zeros(len(xs)).long(), torch.tensor(boxes))
        return dict(zip(xs[cells].tolist(), matches.tolist(), strict=True))

    wide = [4.0, 14, 84, 26]  # its centre region spans x 36 to 52, and its ignore region 24 to 64
    assert owners(wide) == {36: 0, 44: 0, 52: 0}
    assert owners(wide, [50.0, 10, 70, 30]) == {36: 0, 44: 0, 60: 1}
    assert owners([0.0, 0, 100, 100]) == {}  # a coarser level's


def test_iou_loss_is_linear():
    assert iou_loss(torch.tensor([[0.0, 0, 4, 4]] * 2), torch.tensor([[0.0, 0, 4, 1], [9, 9, 10, 10]])) == 1.75


def test_the_model_ignores_what_the_sample_says():
    ignored = Ignored(as_boxes([[0, 0, 60, 50], [70, 70, 128, 128]]), taller_than=45), SILENT
    corners = np.random.default_rng(0).uniform(0, 70, (300, 2, 2))
    candidates = corners.cumsum(axis=1).reshape(-1, 4)
    target = model_input(noise([[80, 5, 120, 40]], [0], ignored), "none")["instances"]
    found = ignored_classes(target, torch.tensor(candidates, dtype=torch.float32), 2)
    assert found.T.tolist() == [one.covers(candidates).tolist() for one in ignored]


@pytest.mark.parametrize("preset", SMALL)
def test_an_unlabelled_image_is_no_negative(preset):
    losses = backward(preset, noise(ignored=(SILENT, SILENT)))[1]
    assert sum(loss for name, loss in losses.items() if name != "loss_rpn_gate") == 0  # the gate learns from no label
    assert sum(backward(preset, noise())[1].values()) > 0


def test_an_image_without_card_labels_does_not_move_the_card_scores():
    model, _ = backward("lite", noise(ignored=(LABELLED, SILENT)))
    for layer in [model.proposal_generator.objectness, *(stage.cls_score for stage in model.roi_heads.box_predictor)]:
        assert layer.bias.grad[0] > 0
        assert layer.bias.grad[1] == 0


@pytest.mark.parametrize(("preset", "fusion"), [("paper", "spatial"), *((preset, "feature") for preset in SMALL)])
def test_every_trained_weight_gets_a_gradient(preset, fusion):
    model, losses = backward(preset, noise([[10, 10, 32, 30], [8, 40, 120, 122]], [0, 1]), fusion)
    assert all(loss.isfinite() for loss in losses.values())
    assert [name for name, weight in model.named_parameters() if weight.requires_grad and weight.grad is None] == []
    if fusion == "feature":
        join = model.backbone.bottom_up.joins[1].weight.grad
        assert join[:, join.shape[0] :].abs().sum() > 0  # the map's half


def test_the_papers_rate_falls_tenfold_after_8_and_11_of_12_epochs():
    cfg = load_config("paper")
    rates = [learning_rate(cfg, 1000, epoch / 12) for epoch in (7.9, 8.1, 10.9, 11.1)]
    assert rates == pytest.approx([0.01, 0.001, 0.001, 0.0001])


def test_a_configuration_survives_being_stored():
    cfg = load_config("lite", {"MODEL.FUSION": "feature"})
    assert with_overrides(default_config(), overrides_of(cfg)) == cfg


def test_a_users_preset_builds_on_a_shipped_one(tmp_path):
    (tmp_path / "mine.yaml").write_text("_BASE_: lite\nSOLVER: {BASE_LR: 0.5}")
    solver = load_config(tmp_path / "mine.yaml").SOLVER
    assert (solver.BASE_LR, solver.OPTIMIZER) == (0.5, "AdamW")


@pytest.mark.parametrize(
    "text",
    [
        "SEED: !!python/object/apply:eval ['1']",
        "_BASE_: absent",
        "_BASE_: mine.yaml",
        "MODEL: {FUSION: late}",
        "MODEL: {NO_SUCH_KEY: 1}",
        "SEED: [1]",
        "just words",
    ],
)
def test_a_bad_preset_is_refused_in_one_line(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError) as error:
        load_config(tmp_path / "mine.yaml")
    assert "\n" not in str(error.value)
