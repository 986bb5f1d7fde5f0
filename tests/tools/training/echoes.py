"""Using each example several times, turned or mirrored, since drawing one takes longer than learning it."""

from collections.abc import Iterator, Sequence

import numpy as np

from calibration.arrays import Array
from tests.tools.training.chance import Rng

USES = 3
POOL = 400  # examples, so that the uses of one are far apart

Example = tuple[Array, Array]  # input and target


def echoed(
    examples: Iterator[Example], rng: Rng, vectors: Sequence[Sequence[int]] = ((), ())
) -> Iterator[Example]:
    """`vectors` lists, for input and target, the layers that hold an x whose y is in the next."""
    pool: list[Example] = []
    for example in examples:
        pool = [*pool[1 - POOL :], example]
        yield example
        for index in rng.integers(len(pool), size=USES - 1):
            turns = rng.random(3) < 0.5
            layers, target = (_turned(part, xs, turns) for part, xs in zip(pool[index], vectors, strict=True))
            yield layers, target


def _turned(layers: Array, xs: Sequence[int], turns: Array) -> Array:
    swap, (east, south) = turns[0], np.where(turns[1:], -1, 1)
    turned = (layers.swapaxes(1, 2) if swap else layers)[:, ::south, ::east].copy()
    for x in xs:
        turned[x], turned[x + 1] = east * turned[x + swap], south * turned[x + 1 - swap]
    return turned
