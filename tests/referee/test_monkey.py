"""Thousands of random presses, taps and sightings."""

from random import Random

import pytest

from companion.bots.advice import advice_for
from companion.bots.bot import best_card, cards_on_offer
from companion.bots.levels import STYLES
from companion.referee.commands import (
    BoardIsRight,
    Decline,
    GoBack,
    Level,
    MarkHit,
    Pause,
    Press,
    PutCardsAway,
    Redo,
    Release,
    ShowCards,
    Source,
)
from companion.referee.mode import (
    AwaitingAnswer,
    AwaitingPieces,
    GameOver,
    Paused,
    ViewingCards,
    on_the_board,
    wait_in,
)
from companion.referee.options import Options
from companion.rules.actions import Move, Overrule, Placing, Reposition, SetJewel, SetToken, SetTurn
from companion.rules.cards import Card
from companion.rules.state import Jewel, Player, Token
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.vision.marbles.flight import Fate, Passage
from companion.vision.sighting import CameraState, PawnSighting
from hardware.buttons import Key
from tests.support.sitting import ENGLISH, FIXED_PAUSES, NAMES, PAWNS, Sitting, lying, roll_of
from tests.support.stock import BOARD, GAME, LAYOUT


def meddle(table, rng):
    view, seat = table.view, rng.randrange(4)
    place = rng.choice([*list(view.ends) * 60, *BOARD.places])
    own = table.referee.view(seat % len(view.seats))
    cards = [*own.choices, *(choice for card in own.cards for choice in (*card.plays, *card.arms))]
    cards += view.verdict_marks
    offered = [choice.command for choice in (*view.choices, *cards)] + GAME.legal_actions(table.state)
    odd = [
        Move(place),
        Overrule(place),
        MarkHit(seat, True),
        BoardIsRight(),
        Decline(),
        Redo(),
        GoBack(rng.randrange(view.actions + 1)),
        SetTurn(seat),
    ]
    odd += [
        Reposition((Placing(seat, place, rng.random() < 0.5),)),
        SetToken(seat, rng.choice(list(Token))),
    ]
    odd += [SetJewel(rng.choice([Jewel(), Jewel(seat), Jewel(None, place)]))]
    match rng.randrange(9):
        case 0 | 1:
            table.press(rng.choice([*Key, Key.ROLL, Key.OK, Key.OK, seat]))
        case 2:
            table.send(
                rng.choice(
                    [
                        ShowCards(seat),
                        PutCardsAway(seat),
                        Pause(rng.random() < 0.2),
                        rng.choice([Press, Release])(rng.choice([*Key, seat])),
                    ]
                )
            )
        case 3 | 4:
            table.tap(rng.choice(offered or odd))
        case 5:
            table.ask(
                rng.choice([*Source, *[Source.SCREEN] * 9, seat]),
                rng.choice([rng.choice(odd), *offered[:1]]),
            )
        case 6:
            table.see(
                camera_state=rng.choice([*CameraState, CameraState.STILL, CameraState.STILL]),
                away=rng.sample(list(LAYOUT.perches), rng.random() < 0.1),
                flight=roll_of(red=Passage(rng.random(), 0, rng.choice(list(Fate))))
                if rng.random() < 0.1
                else None,
                **{rng.choice(PAWNS): rng.choice([place, place, lying(place), PawnSighting()])},
            )
        case _:
            table.wait(rng.choice([0.1, 2, 8]))


def ask_the_rivals(table):
    """Each seat gets advice, and a rival in its place finds an answer or none, whatever is going on."""
    for view in map(table.referee.view, table.view.people):
        assert all(ENGLISH(line, NAMES) for line in advice_for(GAME, view))
        offered = cards_on_offer(view)
        assert best_card(GAME, STYLES[Level.CLEVER], view, offered) in (None, *offered)


@pytest.mark.parametrize("seed", range(8))
def test_the_referee_never_crashes_and_the_game_can_always_be_finished(seed):
    rng = Random(seed)
    hands = [tuple(rng.sample(list(Card), 4)) for _ in range(2 + seed % 3)]
    options = {name: rng.random() < 0.3 for name in ("own_button_rolls", "real_die", "open_hands")}
    options |= FIXED_PAUSES if seed % 4 == 3 else {}
    table = Sitting(*(Player("start", hand=hand) for hand in hands), options=options, young=[seed % 3])
    asked = set()
    for _ in range(1500):
        meddle(table, rng)
        view = table.view
        if (situation := (type(view.mode), *map(type, view.state.agenda))) not in asked:
            asked.add(situation)
            ask_the_rivals(table)
        waiting = isinstance(view.mode, Paused | GameOver) or wait_in(on_the_board(view.mode)) is not None
        assert view.can_roll or view.ok or view.ends or view.choices or waiting
        assert table.says

    table.send(Options(), Pause(False), *map(Release, Key)).see(camera_state=CameraState.OFF)
    while isinstance(table.view.mode, AwaitingAnswer | ViewingCards | AwaitingPieces):
        table.wait(1).press(Key.OK)
    for count, _ in enumerate(Players(table.controls, rng, Tally()).play()):
        assert count < 30_000
        table.wait(1)
