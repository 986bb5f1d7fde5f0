"""`python -m tests.tools.training` makes the weights that ship. It needs the `training` extra."""

import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from companion.vision.network import WEIGHTS
from tests.tools.training import arm_examples, piece_examples, unet
from tests.tools.training.chance import Rng
from tests.tools.training.echoes import Example
from tests.tools.training.optimisers import Optimiser

SEED = 1986
BATCH = 16
REPORT_EVERY = 500


@dataclass(frozen=True)
class Recipe:
    """How one network is trained."""

    network: Callable[[], torch.nn.Module]
    examples: Callable[[Rng], Iterator[Example]]
    loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
    steps: int
    muon: bool = False


RECIPES = {
    "pieces": Recipe(unet.for_pieces, piece_examples.examples, unet.piece_loss, 16_000, muon=True),
    "arms": Recipe(unet.for_arms, arm_examples.examples, unet.arm_loss, 20_000),
}


class _Examples(torch.utils.data.IterableDataset):
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe

    def __iter__(self) -> Iterator[Example]:
        cv2.setNumThreads(1)
        return self._recipe.examples(np.random.default_rng(SEED))


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
@click.option("--steps", type=click.IntRange(20), help="For a quick trial.")
@click.option("--out", type=click.Path(file_okay=False, exists=True, path_type=Path), default=str(WEIGHTS))
def main(names: tuple[str, ...], steps: int | None, out: Path) -> None:
    """Train the networks named, or both."""
    torch.set_num_threads(1)  # the other core draws the examples
    for name in names or RECIPES:
        torch.manual_seed(SEED)
        _train(RECIPES[name], steps or RECIPES[name].steps, out / f"{name}.onnx")


def _train(recipe: Recipe, steps: int, file: Path) -> None:
    """The file is written at every report, so that a run which is cut short still leaves weights."""
    network = recipe.network().to(memory_format=torch.channels_last)
    optimiser = Optimiser(network, steps, muon=recipe.muon)
    batches = torch.utils.data.DataLoader(_Examples(recipe), BATCH, num_workers=1)
    half_precision = torch.ops.mkldnn._is_mkldnn_bf16_supported()  # twice as fast, where the processor has it
    began, losses = time.monotonic(), []
    for step, (layers, target) in zip(range(1, steps + 1), batches, strict=False):
        with torch.autocast("cpu", torch.bfloat16, enabled=half_precision):
            answer = network(layers.contiguous(memory_format=torch.channels_last))
        loss = recipe.loss(answer.float(), target)
        optimiser.lessen(loss)
        losses.append(loss.item())
        if step % REPORT_EVERY == 0 or step == steps:
            _export(network, layers[:1], file)
            click.echo(
                f"step {step}: loss {np.mean(losses[-REPORT_EVERY:]):.4f}, {time.monotonic() - began:.0f} s"
            )


def _export(network: torch.nn.Module, example: torch.Tensor, file: Path) -> None:
    any_size = {"layers": {2: "rows", 3: "columns"}}
    torch.onnx.export(
        deepcopy(network).eval(), (example,), file,
        input_names=["layers"], dynamic_axes=any_size, opset_version=13, dynamo=False,
    )  # fmt: skip


if __name__ == "__main__":
    main()
