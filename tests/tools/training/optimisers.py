"""How the weights are moved at each step."""

import torch
from torch import Tensor, nn

PEAK_RATE, MUON_PEAK_RATE = 5e-3, 1e-2
WEIGHT_DECAY = 0.03
WARMING = 0.05  # the share of the steps in which the rate rises


class Optimiser:
    """AdamW. With `muon`, the 3 x 3 kernels are moved by Muon instead, which learns in fewer steps."""

    def __init__(self, network: nn.Module, steps: int, *, muon: bool) -> None:
        self._network = network
        self._kernels = [each for each in network.parameters() if muon and each.shape[2:] == (3, 3)]
        self._matrices = [nn.Parameter(_as_matrix(kernel.data)) for kernel in self._kernels]
        others = [each for each in network.parameters() if all(each is not k for k in self._kernels)]
        rates: dict[torch.optim.Optimizer, float] = {
            torch.optim.AdamW(others, weight_decay=WEIGHT_DECAY, fused=True): PEAK_RATE
        }
        if muon:
            scaled = torch.optim.Muon(
                self._matrices, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"
            )
            rates[scaled] = MUON_PEAK_RATE
        self._schedules = [
            torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=WARMING)
            for optimiser, rate in rates.items()
        ]

    def lessen(self, loss: Tensor) -> None:
        self._network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._network.parameters(), 5)
        for kernel, matrix in zip(self._kernels, self._matrices, strict=True):
            matrix.grad = _as_matrix(kernel.grad)
        for schedule in self._schedules:
            schedule.optimizer.step()
            schedule.step()


def _as_matrix(kernel: Tensor) -> Tensor:
    """Muon takes matrices alone. This one shares its memory with the kernel, whose channels come last."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
