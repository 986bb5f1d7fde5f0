"""From a marble's path and what became of a pawn, to a call."""

from types import SimpleNamespace

import numpy as np
import pytest

from companion.referee.commands import Seat
from companion.referee.table.call_record import hits_in
from companion.referee.table.evidence import Evidence
from companion.referee.table.fireball_hits import MarbleRoll
from companion.rules.state import Player
from companion.vision.marbles.flight import Flight, Streak
from companion.vision.marbles.hits import Paths, PawnAtRisk, clues_to, passages
from companion.vision.marbles.origins import Origin, streaks_of
from companion.vision.marbles.tracks import Track, Tracks
from companion.vision.pieces.detector import PieceKind
from companion.vision.sighting import CameraState, Outline, PawnSighting, Sighting
from tests.support.stock import GAME

SEEN = Streak("idol", tuple((x, 0) for x in range(-150, 151, 30)), tuple(np.linspace(0, 0.33, 11)))
ONLY_FOUND = Streak("idol", ((-150, 0), (150, 0)), (0, 0))
BLUE, PLACE = [Seat("blue")], "thunder_7"
STANDING = PawnSighting({PLACE: 0.95}, 0.95, Outline(0, 0, 14), 0.95)
LYING = PawnSighting({PLACE: 0.95}, 0.02, Outline(6, 0, 14), 0.95)


def pawn(gap, shift=0, lying=False):
    at = np.array([shift, gap], float)
    return SimpleNamespace(middle=at, foot=at, foot_error_mm=1.2, kinds={PieceKind.LYING: float(lying)})


def at_risk(gap, after, *, handled=False, knocked=False, intact=False, exact=True, crowded=False):
    """A pawn whose middle stood `gap` millimetres from the path, and which a marble touches from 15.5."""
    watch = SimpleNamespace(
        piece=pawn(gap),
        handled=handled,
        handled_at=2 if handled else -np.inf,
        exact_at=1 if intact and exact else -1,
        left_at=None,
        knocked_at=0.2 if knocked else None,
        unmoved_at=1 if intact else -1,
    )
    return PawnAtRisk(watch, after and pawn(gap, **after), watch.piece.foot, 15.5, obscured=crowded)


def verdict_on(flight, before=STANDING, after=STANDING, **variant):
    sightings = (
        Sighting(0, 1, CameraState.STILL, {"blue": before}),
        Sighting(3, 1, CameraState.STILL, {"blue": after}, flight=flight),
    )
    roll = MarbleRoll(BLUE, *(Evidence(BLUE, sighting) for sighting in sightings))
    return roll.verdict(GAME, [Player(PLACE)], **variant)


def call(gap, after, *, streak=SEEN, neighbour=None, must_fall=False, **how):
    """Return the referee's own verdict on that pawn."""
    pawns = {"blue": at_risk(gap, after, **how)} | ({"red": neighbour} if neighbour else {})
    flight = Flight((streak,), passages(pawns, clues_to(list(pawns.values()), Paths([streak]))))
    return hits_in(verdict_on(flight, must_fall=must_fall), BLUE)["blue"]


UNMOVED, SHOVED, FELLED, GONE = {"shift": 0.1}, {"shift": 6}, {"shift": 20, "lying": True}, None


@pytest.mark.parametrize(
    ("gap", "after", "how", "expected"),
    [
        (80, UNMOVED, {"intact": True}, "missed"),
        (15, UNMOVED, {"intact": True}, "ask"),  # a graze cannot be seen
        (2, UNMOVED, {"intact": True}, "ask"),  # the path cannot be right
        (13, {"shift": 1.6}, {"intact": True, "exact": False}, "hit"),
        (30, {"shift": 2}, {"intact": True, "handled": True}, "missed"),  # picked up afterwards
        (12, SHOVED, {"knocked": True}, "hit"),
        (3, GONE, {"knocked": True}, "hit"),
        (3, {"shift": 2}, {"knocked": True, "handled": True}, "hit"),  # snatched, and stood back
        (3, UNMOVED, {"knocked": True, "handled": True}, "ask"),  # so exactly that it may never have left
        (120, {"shift": 50}, {"intact": True, "handled": True}, "missed"),  # snatched for nothing
        (40, UNMOVED, {"handled": True}, "missed"),  # an arm only passed over it
        (12, FELLED, {"handled": True}, "hit"),
        (18, SHOVED, {"handled": True}, "ask"),
        (250, SHOVED, {"handled": True, "streak": ONLY_FOUND}, "ask"),
        (150, FELLED, {"knocked": True}, "ask"),  # something hit it, and the path does not say what
    ],
)
def test_the_call(gap, after, how, expected):
    assert call(gap, after, **how) == expected


def test_a_marble_may_have_gone_anywhere_while_the_hand_hid_it():
    emerging = Streak("idol", ((0, 0), (40, 0), (70, 0), (100, 0)), (0.2, 0.2, 0.23, 0.26))
    assert call(35, SHOVED, handled=True, streak=emerging) == "ask"
    assert call(35, UNMOVED, handled=True, streak=emerging) == "missed"


@pytest.mark.parametrize(("gap", "after", "how"), [(16, {"shift": 1.1}, {"knocked": True}), (18, SHOVED, {})])
def test_a_pawn_that_a_neighbour_may_have_covered_is_not_called_hit_for_seeming_to_move(gap, after, how):
    assert call(gap, after, **how) == "hit"
    assert call(gap, after, crowded=True, **how) == "ask"
    assert call(5, after, crowded=True, **how) == "hit"


def test_a_pawn_that_the_idol_may_now_hide_is_not_called_hit_for_being_out_of_sight():
    assert call(12, GONE) == "hit"
    assert call(12, GONE, crowded=True) == "ask"
    assert call(3, GONE, crowded=True) == "hit"


@pytest.mark.parametrize("shift", [3, 6, 9])
def test_a_crowded_pawn_that_was_seen_to_leave_and_is_elsewhere_is_never_called_missed(shift):
    assert call(37, {"shift": shift}, knocked=True, crowded=True) == "ask"


@pytest.mark.parametrize(
    ("gap", "how"),
    [(18, {}), (10, {"crowded": True}), (78, {"intact": True, "streak": ONLY_FOUND})],
)
def test_a_shift_that_may_be_a_nudge_or_noise_is_asked_about_if_a_marble_may_have_come_by(gap, how):
    assert call(gap, {"shift": 0.8}, **how) == "ask"


def test_a_slight_shift_is_noise_far_from_the_path_and_a_nudge_on_it():
    assert call(80, {"shift": 0.8}, intact=True) == "missed"
    assert call(10, {"shift": 1}) == "hit"


def test_a_pawn_that_is_seen_unmoved_is_never_called_hit():
    assert {call(gap, UNMOVED, intact=True) for gap in range(30)} == {"ask", "missed"}


@pytest.mark.parametrize(("gap", "shift"), [(10.6, 5.6), (14, 2.6)])
def test_a_pawn_beside_the_marbles_start_may_have_been_shifted_by_the_hand_that_hid_both(gap, shift):
    emerging = Streak("idol", ((-50, 0), (50, 0), (80, 0), (110, 0)), (0.2, 0.2, 0.23, 0.26))
    assert call(gap, {"shift": shift}, handled=True, streak=emerging) == "ask"


def test_a_pawn_may_be_felled_by_its_neighbour():
    struck = at_risk(10, FELLED, knocked=True)
    assert call(35, SHOVED, neighbour=struck) == "hit"
    assert call(35, SHOVED) == "ask"


@pytest.mark.parametrize(
    ("after", "how", "expected"),
    [(FELLED, {}, "hit"), (SHOVED, {}, "missed"), (SHOVED, {"handled": True}, "ask"), (GONE, {}, "ask")],
)
def test_where_a_pawn_must_fall_a_shove_is_no_hit_unless_a_hand_may_have_stood_it_up(after, how, expected):
    assert call(5, after, knocked=True, must_fall=True, **how) == expected


@pytest.mark.parametrize(
    ("risk", "after", "expected"),
    [(0, PawnSighting(), "missed"), (0, LYING, "ask"), (1, PawnSighting(), "ask"), (1, LYING, "hit")],
)
def test_a_pawn_that_was_hidden_is_judged_by_its_place_and_by_whether_it_turns_up(risk, after, expected):
    verdict = verdict_on(Flight((SEEN,), risks={PLACE: risk}), PawnSighting(), after)
    assert hits_in(verdict, BLUE) == {"blue": expected}


@pytest.mark.parametrize(("after", "suggested"), [(LYING, {0}), (STANDING, set())])
def test_with_no_marble_seen_the_players_are_asked_and_a_fallen_pawn_is_suggested(after, suggested):
    verdict = verdict_on(None, after=after)
    assert (verdict.sure, verdict.doubtful, verdict.hit) == (False, {0}, suggested)


def test_false_blobs_do_not_lead_a_track_astray():
    tracks, luck = Tracks(), np.random.default_rng(1)
    true = [(100 + 30 * step, 200 + step**2) for step in range(12)]
    for step, at in enumerate(true):
        false = tuple(luck.uniform(0, 120, 2))
        tracks.add(step / 30, [false] if step in (5, 6) else [false, at])
    assert list(next(tracks.all()).points) == true[:5] + true[7:]


def test_a_flicker_that_never_ends_is_not_waited_for():
    tracks = Tracks()
    for frame in range(300):
        tracks.add(frame / 30, [(200 + 80 * np.cos(frame / 5), 200 + 80 * np.sin(frame / 5))])
        if frame == 90:
            assert tracks.is_rolling(3)
    assert not tracks.is_rolling(10)


ROLL = Track(tuple(np.arange(8) / 30), tuple((340 + 25 * step, 260) for step in range(8)), 7)


@pytest.mark.parametrize(
    ("east", "idol", "marbles"),
    [(True, None, ["marble_east"]), (False, True, ["idol"]), (False, None, ["idol"]), (None, None, ["idol"])],
)
def test_an_emptied_perch_names_the_marble_and_failing_that_the_start_of_the_path(east, idol, marbles):
    origins = {"marble_east": Origin((300, 330), east), "idol": Origin((320, 260), idol)}
    assert [streak.marble for streak in streaks_of([ROLL], origins, [], [], 1)] == marbles


def test_something_red_that_moves_far_from_any_marble_is_no_roll():
    assert list(streaks_of([ROLL], {"idol": Origin((100, 100), None)}, [], [], 1)) == []


def test_a_marble_that_lies_just_beside_its_perch_has_not_rolled():
    assert list(streaks_of([], {"marble_south": Origin((100, 100), True)}, [(110, 92)], [], 1)) == []
