"""The shape of both networks, and what each is marked on."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.network import LEAN
from companion.vision.pieces import outputs
from tests.tools.training.piece_examples import KIND, WEIGHT


class UNet(nn.Module):
    """Three levels, at a half, a quarter and an eighth of the picture's size. It answers at a half.

    If it is `gated`, the input also scales the two deeper levels. Whether a pawn stands or lies depends on
    its direction *times* the lean, and a plain network is very slow to learn such a product.
    """

    def __init__(
        self, inputs: int, widths: tuple[int, int, int], depth: int, answers: int, *, gated: bool = False
    ) -> None:
        super().__init__()
        fine, middle, coarse = widths
        self.down_to_fine = _block(inputs, fine, stride=2)
        self.down_to_middle = nn.Sequential(_block(fine, middle, stride=2), _block(middle, middle))
        self.bottom = nn.Sequential(_block(middle, coarse, stride=2))
        self.residuals = nn.ModuleList(_block(coarse, coarse) for _ in range(depth))
        self.gates = nn.ModuleList(
            [nn.Conv2d(inputs, middle, 1, 4), nn.Conv2d(inputs, coarse, 1, 8)] if gated else []
        )
        self.from_bottom = nn.Conv2d(coarse, middle, 1)
        self.from_middle = nn.Sequential(_block(middle, middle), nn.Conv2d(middle, fine, 1))
        self.answer = nn.Sequential(_block(fine, fine), nn.Conv2d(fine, answers, 1))

    def forward(self, layers: Tensor) -> Tensor:
        fine = self.down_to_fine(layers)
        middle = self.down_to_middle(fine)
        if self.gates:
            middle = middle * self.gates[0](layers)
        coarse = self.bottom(middle)
        for number, residual in enumerate(self.residuals):
            coarse = coarse + residual(
                coarse * self.gates[1](layers) if self.gates and number == 1 else coarse
            )
        middle = middle + functional.interpolate(self.from_bottom(coarse), scale_factor=2.0)
        return self.answer(fine + functional.interpolate(self.from_middle(middle), scale_factor=2.0))


def for_pieces() -> nn.Module:
    network = UNet(LEAN + 4, (24, 48, 72), 3, outputs.LAYERS, gated=True)
    for gate in network.gates:
        gate.bias.data[:] = 1
        gate.weight.data[:, :LEAN] = 0
    network.answer[-1].bias.data[[outputs.CENTRE, outputs.SOLID]] = -4  # most cells hold nothing
    return network


def for_arms() -> nn.Module:
    """Its four answers for each cell are those of the cell's four pixels."""
    return nn.Sequential(UNet(6, (8, 16, 32), 3, 4), nn.PixelShuffle(2))


def piece_loss(answer: Tensor, target: Tensor) -> Tensor:
    centre, solid = (
        functional.binary_cross_entropy_with_logits(answer[:, layer], target[:, layer])
        for layer in (outputs.CENTRE, outputs.SOLID)
    )
    owned = target[:, WEIGHT] > 0
    said, true = answer.permute(0, 2, 3, 1)[owned], target.permute(0, 2, 3, 1)[owned]
    middle, foot = (
        outputs.UNIT_MM * torch.linalg.vector_norm(said[:, layers] - true[:, layers], dim=1)
        for layers in (outputs.TO_MIDDLE, outputs.TO_FOOT)
    )
    log_error = said[:, outputs.FOOT_ERROR]
    doubt = foot.detach() / log_error.exp() + log_error  # least when the error is foretold rightly
    kind = functional.cross_entropy(said[:, outputs.KINDS], true[:, KIND].long(), reduction="none")
    each = 0.12 * middle + 0.2 * foot + 0.1 * doubt + 1.5 * kind
    return 70 * centre + 12 * solid + (each * true[:, WEIGHT]).sum() / true[:, WEIGHT].sum()


def arm_loss(answer: Tensor, target: Tensor) -> Tensor:
    """Fingers count for more than sleeves: they are what touches a piece, and are the easiest to miss."""
    thin = target * (1 - functional.avg_pool2d(target, 7, 1, 3, count_include_pad=False))
    return functional.binary_cross_entropy_with_logits(answer, target, 1 + 8 * thin)


def _block(inputs: int, width: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, width, 3, stride, 1, bias=False), nn.BatchNorm2d(width), nn.ReLU())
