from companion.rules.actions import Move, Play
from companion.rules.cards import Card
from companion.text import say
from hardware.buttons import Key
from tests.support.mending import without
from tests.support.scene import holding
from tests.support.sitting import Sitting


def test_an_overruled_move_offers_a_mend_until_the_next_move():
    table = Sitting("start", "start", rolls=[4, 2]).roll().see(red="witchlord_5").choose("Allow it anyway")
    assert table.view.overruled == "witchlord_5"
    assert table.wait(2).roll().see(blue="witchlord_2").view.overruled is None


def test_a_mend_is_logged_takes_effect_at_once_and_can_be_undone():
    table = Sitting("start", rolls=[3]).roll().send(without("witchlord_2"))
    assert (tuple(table.view.ends), table.view.news[-1]) == (("witchlord_4",), say("news.map_mended"))
    assert tuple(table.press(Key.UNDO).view.ends) == ("witchlord_3",)


def test_a_mend_waits_while_a_pawn_stands_on_the_space_removed():
    table = Sitting("witchlord_2", rolls=[2]).send(without("witchlord_2")).roll()
    assert "witchlord_2" in table.history.game.board.places
    assert "witchlord_2" not in table.tap(Move("witchlord_4")).history.game.board.places


def test_a_mend_waits_for_a_card_that_was_played_on_the_old_map():
    table = (
        Sitting(holding("start", Card.MOVE_AHEAD_4))
        .tap(Play(0, Card.MOVE_AHEAD_4))
        .send(without("witchlord_2"))
    )
    assert tuple(table.view.ends) == ("witchlord_4",)
