"""Fit `IdentityModel` on simulated tables: `python -m tests.tools.fit_identity FROM_SEED TO_SEED`.

It prints the values to put in `companion/vision/pieces/identity.py`, and the log-loss of the shipped and
the fitted model. Every third room is kept out of the fit, and the log-loss is theirs. It needs scipy.
"""

import sys
from dataclasses import replace

import numpy as np

from companion.vision.briefing import Briefing
from companion.vision.pieces.identity import MODEL, ThingClues, weights_of
from companion.vision.reader import Reader
from hardware.mock.room import Room
from hardware.mock.scene import JEWEL, Shape
from tests.support.rooms import rig_in
from tests.support.stock import LAYOUT

# The fit starts from these guesses and is drawn towards them, by this standard deviation of a logarithm,
# so that a clue which the simulated table seldom shows keeps a sensible weight.
GUESSES = {
    "pawn_look": 120, "marble_look": 30, "jewel_look": 30, "any_colour_marble": 0.5, "one_part": 0.3,
    "ball_as_a_cone": 0.05, "gem_as_a_ball": 0.6, "off_the_trails": 0.15,
    "on_its_mount": 5, "in_the_set_up": 0.002, "still_the_pawn": 40, "still_another": 0.002,
    "still_a_marble": 8,
}  # fmt: skip
GUESS_SPREAD = 0.5
READINGS_IN_A_ROOM, SAME_PIECE_MM = 30, 14


def examples_from(seed):
    """For each reading of an untidy game in one room: its clues, and the true cause of each thing."""
    rig, rng = rig_in(Room.random(LAYOUT, seed)), np.random.default_rng(seed)
    table, reader = rig.table, Reader(rig.calibrate())
    pawns = list(reader.aligner.calibration.pawns)
    expected = {pawn: _any_place(rng).id for pawn in pawns}
    table.set_up(expected)
    for _ in range(READINGS_IN_A_ROOM):
        reading = reader.read(rig.camera.capture().full(), briefing=Briefing(expected))
        if reading.inventory:
            yield reading.inventory.clues, _true_causes(reading, table, pawns)
        expected = {pawn: table.place_of(pawn) for pawn in pawns}
        _disturb(table, pawns, rng)
        while table.busy:
            rig.camera.capture()


def _any_place(rng):
    return LAYOUT.places[rng.integers(len(LAYOUT.places))]


def _disturb(table, pawns, rng):
    pawn, at = str(rng.choice(pawns)), np.array(_any_place(rng).mm[:2])
    nearby, marble = at + rng.normal(0, 12, 2), str(rng.choice(list(LAYOUT.perches)))
    match rng.integers(12):
        case 0:
            colour = table.room.box.pawns[pawn] if rng.random() < 0.3 else tuple(rng.uniform(20, 230, 3))
            table.drop_sweet("sweet", colour, nearby)
        case 1:
            table.carry(marble, nearby if table.at_home(table.pieces[marble]) else table.homes[marble])
        case 2 | 7:  # the jewel is away from the idol for most of a game
            table.carry(JEWEL, nearby)
        case 3:
            table.load(pawn, None if table.pieces[pawn].burden else Shape.TOKEN)
        case 4:
            table.room = table.room.with_lamp_moved(rng.uniform(0, 360), rng.uniform(0.2, 1.4))
        case 5:
            table.carry(pawn, nearby, lying=True)
        case 6:
            table.carry(pawn, (-120, 240))  # out of sight
        case _:
            table.carry(pawn, at + rng.uniform(-4, 4, 2))


def _true_causes(reading, table, pawns):
    """A row of `weights_of` for each thing, or -1 for a second thing on one piece, which is not scored."""
    things, plan = reading.inventory.things, reading.lined_up.plan
    causes = np.full(len(things), len(pawns) + 2)
    middles = plan.pixels(np.reshape([thing.middle for thing in things], (-1, 2)))
    for name, piece in table.pieces.items():
        if piece.shape in (Shape.SWEET, Shape.TOKEN) or not things:
            continue
        middle = np.add(piece.at, (0, 0, 8))
        gaps = np.linalg.norm(middles - table.room.lens.project(middle), axis=1) / table.room.lens.px_per_mm(
            middle
        )
        near = np.flatnonzero(gaps < SAME_PIECE_MM)
        is_clear = len(near) == 1 and causes[near[0]] == len(pawns) + 2
        cause = pawns.index(name) if name in pawns else len(pawns) + (name == JEWEL)
        causes[near] = cause if is_clear else -1
    return causes


def log_losses(examples):
    """A function from a model to the loss of each thing, given what all the other things truly are."""
    clues = ThingClues(
        *(np.concatenate(arrays, axis=-1) for arrays in zip(*(c for c, _ in examples), strict=True))
    )
    truth, rows = np.concatenate([causes for _, causes in examples]), np.arange(len(clues.playing))[:, None]
    # A pawn is open to a thing unless it is another thing, or may be one that is not scored.
    is_open = np.hstack([(c == rows) | ~(np.isin(rows, c) | (c < 0).any()) for _, c in examples])
    scored = np.flatnonzero(truth >= 0)

    def losses(model):
        weights = weights_of(clues, model)
        weights[:-3] *= is_open / model.unseen
        return -np.log((weights / weights.sum(axis=0))[truth[scored], scored] + 1e-4)

    return losses


def fit(examples):
    from scipy.optimize import minimize

    losses, guesses = log_losses(examples), np.array(list(GUESSES.values()))

    def model_at(logs):
        return replace(MODEL, **dict(zip(GUESSES, (guesses * np.exp(logs)).tolist(), strict=True)))

    def cost(logs):
        return losses(model_at(logs)).sum() + (logs**2).sum() / (2 * GUESS_SPREAD**2)

    return model_at(minimize(cost, np.zeros(len(guesses))).x)


def report(rooms):
    fitted = fit([example for number, room in enumerate(rooms) if number % 3 != 2 for example in room])
    losses = log_losses([example for room in rooms[2::3] for example in room])
    for name in GUESSES:
        print(f"{name} = {getattr(fitted, name):.2g}")
    for name, model in (("guessed", replace(MODEL, **GUESSES)), ("shipped", MODEL), ("fitted", fitted)):
        print(f"log-loss, {name}: {losses(model).mean():.4f} over {len(losses(model))} things")


if __name__ == "__main__":
    report([list(examples_from(seed)) for seed in range(int(sys.argv[1]), int(sys.argv[2]))])
