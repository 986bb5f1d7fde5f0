"""The generator of the networks' examples. Training itself needs torch, and is not run here."""

from itertools import islice

import numpy as np
import pytest

from companion.vision.network import Network
from companion.vision.pieces import outputs
from tests.tools.training import arm_examples, piece_examples


def drawn(module, seed, count):
    return list(islice(module.examples(np.random.default_rng(seed), stock=0.02), count))


@pytest.mark.parametrize("module", [piece_examples, arm_examples])
def test_the_same_seed_draws_the_same_examples(module):
    one, other = drawn(module, 5, 12), drawn(module, 5, 12)
    assert all(
        np.array_equal(a, b) for pair in zip(one, other, strict=True) for a, b in zip(*pair, strict=True)
    )


def test_the_shipped_weights_answer_fresh_examples_however_they_are_turned():
    network, errors = Network("pieces"), []
    for layers, target in drawn(piece_examples, 6, 60):
        owned = target[piece_examples.WEIGHT] > 0
        errors += np.linalg.norm(network(layers)[outputs.TO_FOOT] - target[outputs.TO_FOOT], axis=0)[
            owned
        ].tolist()
    assert outputs.UNIT_MM * np.median(errors) < 2.5
