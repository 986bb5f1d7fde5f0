"""The French that a child hears, in the places where a word-for-word version once misled."""

import pytest

from companion.referee.commands import Aim, Confirm, Level, MarkHit
from companion.rules.actions import Move
from companion.rules.steps import FireballDue, Rolled, Way
from companion.text import Catalogue, say
from companion.vision.sighting import CameraState
from tests.support.sitting import Sitting
from tests.support.stock import BOARD

FRENCH = Catalogue("fr")


def by_touch(*players, **fields):
    return Sitting(*players, **fields).see(camera_state=CameraState.OFF)


def in_french(table, *messages):
    view = table.view
    lines = messages or (view.prompt, *view.warnings, *view.details)
    return [FRENCH(line, FRENCH.names(view.seats)).replace("\N{NO-BREAK SPACE}", " ") for line in lines]


def test_the_ends_of_a_move():
    table = by_touch("bluff_4", "viper_5", holder=1, rolls=[3]).roll()
    headings = in_french(table, *(end.traits[0] for end in table.view.ends.values()))
    assert headings[0] == "Arrêt obligatoire sur le pont"
    assert all(heading.startswith("En arrière : joyau à") for heading in headings[1:])


@pytest.mark.parametrize(
    ("place", "warning"),
    [
        ("thunder_7", ["Une case de trop !"]),
        ("thunder_8", ["2 cases de trop !"]),
        ("thunder_5", ["Il manque une case !"]),
        ("viper_3", ["Pas sur la case barrée.", "Il faut s'arrêter sur le pont, s'il est libre."]),
    ],
)
def test_a_miscounted_move(place, warning):
    table = by_touch("bluff_4" if place == "viper_3" else "thunder_3", rolls=[3]).roll().tap(Move(place))
    assert in_french(table, *table.view.warnings) == warning


def test_a_cave_goes_by_its_number():
    assert in_french(by_touch("cave_4", rolls=[3]).roll())[0] == "Rouge, va dans la grotte 3"


def test_pawns_that_are_hit():
    table = by_touch("thunder_3", "bridge_1", agenda=(FireballDue(0),), rivals={1: Level.EXPERT})
    table.tap(Confirm()).tap(MarkHit(0, True)).tap(MarkHit(1, True)).tap(Confirm())
    assert in_french(table)[:3] == [
        "La boule a touché Rouge et Naja !",
        "Couche Rouge dans la fosse.",
        "Mets Naja dans l'eau.",
    ]


def test_a_rival_that_robs_the_person_who_moves_its_pawn():
    table = by_touch("viper_1", "viper_3", holder=1, agenda=(Rolled(Way.TRAIL, 3),), rivals={0: Level.CLEVER})
    table.ask(0, Move("viper_4"))
    assert in_french(table)[1] == "Bleu, Coco te vole le joyau ! Avance son pion."


def test_a_rival_that_chooses_the_idols_marble():
    table = by_touch("start", "chute_9", agenda=(FireballDue(0),), rivals={0: Level.GENTLE})
    table.ask(
        0, Aim(next(lane for lane in BOARD.lanes if lane.marble == "idol" and "chute_9" in lane.places))
    )
    assert in_french(table)[0] == "Bleu, lance la boule de l'idole pour Tiki"


def test_a_list_ends_with_et():
    lists = [FRENCH(say("wizard.pawn", pawns=["red", "blue", "pink"][:count])) for count in (1, 2, 3)]
    assert lists == ["Rouge", "Rouge et Bleu", "Rouge, Bleu et Rose"]
