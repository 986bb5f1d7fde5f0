"""Thousands of random presses, taps and sightings."""

from random import Random

import pytest

from companion.referee.commands import Away, BoardIsRight, Decline, MarkHit, Peek, PutAway, Redo, edge
from companion.referee.options import Options
from companion.rules.actions import Move, Overrule, Placing, Reposition, SetJewel, SetToken, SetTurn
from companion.rules.cards import Card
from companion.rules.state import Jewel, Player, Token
from companion.rules.steps import Over
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.vision.marbles.flight import Fate, Passage
from companion.vision.sighting import CameraState, PawnSighting
from hardware.buttons import Key
from tests.referee.sitting import PAWNS, Sitting, lying, roll_of
from tests.stock import BOARD, GAME, LAYOUT


def meddle(table, luck):
    display, seat = table.display, luck.randrange(4)
    place = luck.choice([*list(display.ends) * 60, *BOARD.places])
    cards = [play for card in (display.hand and display.hand.cards) or () for play in card.plays]
    offered = [choice.choice for choice in (*display.choices, *cards)] + GAME.legal_actions(table.state)
    odd = [
        Move(place),
        Overrule(place),
        MarkHit(seat, True),
        BoardIsRight(),
        Decline(),
        Redo(),
        SetTurn(seat),
    ]
    odd += [
        Reposition((Placing(seat, place, luck.random() < 0.5),)),
        SetToken(seat, luck.choice(list(Token))),
    ]
    odd += [SetJewel(luck.choice([Jewel(), Jewel(seat), Jewel(None, place)]))]
    match luck.randrange(9):
        case 0 | 1:
            table.press(luck.choice([*Key, Key.ROLL, Key.OK, Key.OK, seat]))
        case 2:
            table.send(
                luck.choice(
                    [
                        Peek(seat),
                        PutAway(seat),
                        Away(luck.random() < 0.2),
                        edge(luck.choice([*Key, seat]), luck.random() < 0.5),
                    ]
                )
            )
        case 3 | 4:
            table.tap(luck.choice(offered or odd))
        case 5:
            table.tap(luck.choice(odd))
        case 6:
            table.see(
                camera_state=luck.choice([*CameraState, CameraState.STILL, CameraState.STILL]),
                away=luck.sample(list(LAYOUT.perches), luck.random() < 0.1),
                flight=roll_of(red=Passage(luck.random(), 0, luck.choice(list(Fate))))
                if luck.random() < 0.1
                else None,
                **{luck.choice(PAWNS): luck.choice([place, place, lying(place), PawnSighting()])},
            )
        case _:
            table.wait(luck.choice([0.1, 2, 8]))


@pytest.mark.parametrize("seed", range(8))
def test_the_referee_never_crashes_and_the_game_can_always_be_finished(seed):
    luck = Random(seed)
    hands = [tuple(luck.sample(list(Card), 4)) for _ in range(2 + seed % 3)]
    options = {name: luck.random() < 0.3 for name in ("own_button_rolls", "real_die", "open_hands")}
    table = Sitting(*(Player("start", hand=hand) for hand in hands), options=options)
    for _ in range(2500):
        meddle(table, luck)
        display = table.display
        waiting = (
            table.referee.match.deadline is not None
            or table.referee.match.hidden
            or isinstance(table.state.step, Over)
        )
        assert display.can_roll or display.ok or display.ends or display.choices or waiting
        assert (bool(table.says), table.referee.faults) == (True, ())

    table.send(Options(), Away(False), *(edge(key, False) for key in Key)).see(camera_state=CameraState.OFF)
    match = table.referee.match
    while match.query or match.floor or match.out_of_step:
        table.wait(1).press(Key.OK)
    for count, _ in enumerate(Players(table.referee, table.press, luck, Tally()).play()):
        assert (count < 30_000, table.wait(1).referee.faults) == (True, ())
