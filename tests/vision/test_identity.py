"""Which thing is the pawn, on made-up detections."""

import cv2
import numpy as np
import pytest

from calibration.model import Look
from companion.vision.marbles.origins import Origin, streaks_of
from companion.vision.pieces import outputs
from companion.vision.pieces.camouflage import places_hiding
from companion.vision.pieces.decoding import detections_in
from companion.vision.pieces.detector import Detection, PieceKind, TopView
from companion.vision.pieces.identity import ThingClues, identify
from companion.vision.pieces.inventory import GLIMPSED
from companion.vision.pieces.look_alikes import LookAlikes
from companion.vision.pieces.looks import resemblances
from companion.vision.pieces.mounts import USUAL_JEWEL, USUAL_MARBLE
from companion.vision.sighting import CONTESTED

BLUE, BLACK = (190, 120, 40), (25, 25, 25)


def thing(east, colour=BLUE, kind=PieceKind.STANDING, probability=0.95, parts=None):
    at, kinds = np.array([east, 50.0]), {each: float(each is kind) for each in PieceKind}
    return Detection(probability, kinds, at, at, 1, colour, parts or (colour, colour), 15, False, ((), ()))


def clues_to(things, *colours):
    """Of new things that stand on places, for pawns of these colours."""
    looks = [*(Look(colour, 15) for colour in colours), USUAL_MARBLE, USUAL_JEWEL]
    ones, by_pawn = np.ones(len(things)), np.ones((len(colours), len(things)), int)
    return ThingClues(
        there=np.array([each.probability for each in things]),
        kinds=np.array([[each.kinds[kind] for each in things] for kind in PieceKind]),
        looks=resemblances(things, looks),
        marble_sized=ones,
        taught_shapes=by_pawn,
        on_a_place=ones,
        on_mounts=np.zeros((2, len(things)), bool),
        in_the_set_up=ones < 0,
        under_an_arm=ones < 0,
        was_pawn=0 * by_pawn,
        was_marble=0 * ones,
        playing=by_pawn,
    )


def causes_of(clues, holder=None):
    return identify(clues, holder, 1 - np.eye(len(clues.there)))


def test_a_sweet_that_was_taken_for_a_hidden_pawn_is_given_up_once_the_pawn_is_where_the_game_has_it():
    look_alikes, sweet, pawn = LookAlikes(), thing(100), thing(300)
    look_alikes.note("blue", [sweet], np.array([0.95]), np.array([False]))
    assert look_alikes.recall("blue", [sweet, pawn]) == [1, 0]
    look_alikes.note("blue", [sweet, pawn], np.array([0.97, 0.02]), np.array([False, True]))
    assert look_alikes.recall("blue", [sweet, pawn]) == [-1, 1]


def test_the_jewel_in_a_pawns_arms_is_no_rival_to_that_pawn():
    things = [thing(100, probability=0.15), thing(112, USUAL_JEWEL.colour, PieceKind.JEWEL)]
    blue, _, jewel, _ = causes_of(clues_to(things, BLUE), holder=0)
    assert (blue[0] > 0.97, jewel[1] > 0.9) == (True, True)


def test_a_pawn_that_a_lamps_reflection_has_washed_out_is_still_that_pawn_and_no_other():
    brown = (30, 40, 80)
    veiled = tuple(255 - 0.27 * (255 - level) for level in brown)
    as_brown, as_blue, *_ = causes_of(clues_to([thing(100, veiled), thing(200)], brown, BLUE))
    assert (as_brown[0] > 0.9, as_blue[1] > 0.97) == (True, True)


def test_a_white_thing_is_not_taken_for_a_hidden_pawn_of_a_strong_colour():
    assert causes_of(clues_to([thing(100, (200, 205, 205))], (30, 40, 200)))[0, 0] < GLIMPSED


def test_the_sheen_on_a_dark_piece_is_no_rival_to_a_pale_pawn():
    pale, glossy = (50, 80, 95), thing(200, (2, 14, 26), parts=((28, 50, 60), (0, 6, 18)))
    assert causes_of(clues_to([thing(100, pale), glossy], pale))[0, 1] < CONTESTED


def test_a_spare_counter_like_a_flat_pawn_is_no_loose_marble():
    brown = (30, 60, 90)
    clues = clues_to([thing(east, brown, PieceKind.MARBLE) for east in (100, 200)], brown)
    _, marble, *_ = causes_of(clues._replace(taught_shapes=np.full((1, 2), 0.1)))
    assert marble.max() < 0.25


@pytest.mark.parametrize("seed", range(5))
def test_the_causes_of_a_thing_add_up_to_one_and_a_closer_likeness_never_counts_against_a_pawn(seed):
    rng = np.random.default_rng(seed)
    things = [thing(30 * n, tuple(rng.uniform(20, 220, 3)), rng.choice(PieceKind)) for n in range(3)]
    clues, chances = clues_to(things, things[0].colour, BLACK), []
    for likeness in np.linspace(0, 1, 20):
        clues.looks[0, 0, 0] = likeness
        chances.append(causes_of(clues)[0, 0])
        assert causes_of(clues).sum(axis=0) == pytest.approx(1)
    assert np.diff(chances).min() >= 0


def test_a_hard_shadow_beside_a_pawn_is_no_thing_and_a_narrow_black_pawn_is():
    def things_found(kind):
        bare = np.full((64, 64, 3), (40, 75, 110), np.uint8)
        picture = cv2.circle(cv2.circle(bare.copy(), (38, 32), 7, (8, 15, 22), -1), (22, 32), 9, BLUE, -1)
        answer, (rows, columns) = np.zeros((outputs.LAYERS, 32, 32), np.float32), np.indices((32, 32))
        answer[[outputs.CENTRE, outputs.SOLID]] = -9
        for x, radius, own_kind in ((11, 4, PieceKind.STANDING), (19, 2.5, kind)):
            gaps = np.hypot(columns - x, rows - 16)
            own = gaps <= radius
            answer[outputs.CENTRE, own], answer[outputs.SOLID, own] = 3 - 2 * gaps[own], 9
            answer[outputs.TO_MIDDLE, own] = np.array([x - columns[own], 16 - rows[own]]) / 4
            answer[outputs.KINDS.start + list(PieceKind).index(own_kind), own] = 9
        return len(detections_in(answer, TopView(picture, bare, np.empty(0)), []))

    assert (things_found(PieceKind.OTHER), things_found(PieceKind.STANDING)) == (1, 2)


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
