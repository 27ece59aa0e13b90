"""The optimiser, its schedule over a budget, and the running average of the weights."""

import torch
from detectron2.config import CfgNode
from torch import nn

_FINAL_RATE = 0.01


def build_optimizer(cfg: CfgNode, model: nn.Module) -> torch.optim.Optimizer:
    solver, trained = cfg.SOLVER, [weight for weight in model.parameters() if weight.requires_grad]
    groups = [
        {"params": [weight for weight in trained if weight.dim() > 1], "weight_decay": solver.WEIGHT_DECAY},
        {"params": [weight for weight in trained if weight.dim() <= 1], "weight_decay": 0.0},
    ]
    if solver.OPTIMIZER == "AdamW":
        return torch.optim.AdamW(groups, solver.BASE_LR, betas=(0.9, 0.99), fused=True)
    return torch.optim.SGD(groups, solver.BASE_LR, momentum=solver.MOMENTUM)


def learning_rate(cfg: CfgNode, step: int, progress: float) -> float:
    """Return the rate when `progress` (0 to 1) of the budget is spent, so that a timed run anneals on time."""
    solver = cfg.SOLVER
    if solver.DECAY == "linear":
        factor = min(max((1 - progress) / (1 - solver.DECAY_AT[0]), _FINAL_RATE), 1.0)
    else:
        factor = solver.GAMMA ** sum(progress >= share for share in solver.DECAY_AT)
    return solver.BASE_LR * factor * min((step + 1) / max(solver.WARMUP_ITERS, 1), 1.0)


@torch.no_grad()
def update_average(average: nn.Module, model: nn.Module, decay: float, step: int) -> None:
    """Move `average` towards `model`. Early on it follows closely, so that a short run leaves its start behind."""
    share = 1 - min(decay, (1 + step) / (15 + step))
    for old, new in zip(average.state_dict().values(), model.state_dict().values(), strict=True):
        if old.is_floating_point():
            old.lerp_(new, share)
