"""Which thing is the pawn, on made-up detections."""

import cv2
import numpy as np

from calibration.model import Look
from companion.vision.marbles.origins import Origin, streaks_of
from companion.vision.pieces.camouflage import places_hiding
from companion.vision.pieces.detector import Detection, PieceKind, TopView
from companion.vision.pieces.identity import Priors, identify
from companion.vision.pieces.look_alikes import LookAlikes
from companion.vision.pieces.mounts import USUAL_JEWEL, USUAL_MARBLE

BLUE, BLACK = (190, 120, 40), (25, 25, 25)


def thing(east, colour=BLUE, kind=PieceKind.STANDING, probability=0.95):
    at, kinds = np.array([east, 50.0]), {each: float(each is kind) for each in PieceKind}
    return Detection(probability, kinds, at, at, 1, colour, (colour, colour), 15, False, ((), ()))


def test_a_sweet_that_was_taken_for_a_hidden_pawn_is_given_up_once_the_pawn_is_where_the_game_has_it():
    look_alikes, sweet, pawn = LookAlikes(), thing(100), thing(300)
    look_alikes.note("blue", [sweet], np.array([0.95]), np.array([0.0]))
    look_alikes.note("blue", [sweet, pawn], np.array([0.97, 0.02]), np.array([0.0, 1.0]))
    of_sweet, of_pawn = look_alikes.priors("blue", [sweet, pawn])
    assert of_pawn > 1 > of_sweet


def test_the_jewel_in_a_pawns_arms_is_no_rival_to_that_pawn():
    things = [thing(100, probability=0.15), thing(112, USUAL_JEWEL.colour, PieceKind.JEWEL)]
    priors = Priors({"blue": np.ones(2)}, np.ones(2), np.ones(2), holder="blue")
    who = identify(things, {"blue": Look(BLUE, 15)}, [USUAL_MARBLE], [USUAL_JEWEL], priors)
    assert (who.pawns["blue"][0] > 0.97, who.jewel[1] > 0.9) == (True, True)


def test_a_black_pawn_in_a_cave_is_noticed_by_the_number_that_it_covers():
    bare, caves = np.full((100, 200, 3), (60, 140, 90), np.uint8), {"one": (50, 50), "two": (150, 50)}
    for x, y in caves.values():
        cv2.circle(bare, (x, y), 10, BLACK, -1)
        cv2.line(bare, (x, y - 4), (x, y + 4), (120, 200, 230), 2)
    view = TopView(cv2.circle(bare.copy(), caves["two"], 9, (30, 28, 28), -1), bare, np.empty(0))
    centres = {name: np.array(at) for name, at in caves.items()}
    assert [places_hiding(Look(colour), centres, view) for colour in (BLACK, BLUE)] == [["two"], []]


def test_a_marble_that_was_never_seen_went_as_far_as_the_pawn_that_it_felled():
    (streak,) = streaks_of([], {"marble_east": Origin((514, 328), True)}, [], [(470, 350)], 61)
    assert (streak.marble, streak.path) == ("marble_east", ((514, 328), (470, 350)))
