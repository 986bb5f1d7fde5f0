"""What a page is sent, without a browser."""

from random import Random

import pytest

from companion.referee.commands import Claim, Confirm, NewGame, Seat
from companion.rules.actions import Move, Play
from companion.rules.cards import Card
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.ui.art.ground import Ground
from companion.ui.web.page_map import PHONE, PageMap
from companion.ui.web.seat_wording import SeatWording
from companion.ui.web.wording import Wording
from companion.vision.sighting import CameraState
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, PAWNS, Sitting
from tests.support.stock import LAYOUT

GROUND = Ground(LAYOUT)
MAP = PageMap(lambda: GROUND, PHONE)


def by_touch(*players, **fields):
    return Sitting(*players, **fields).see(camera_state=CameraState.OFF)


def page_of(table, seat):
    drawn = MAP.drawn(table.view, 0)
    page = Wording(table.view, ENGLISH).page(drawn, has_video=False)
    return SeatWording(table.referee.view(seat), ENGLISH).added_to(
        page, drawn, can_ask=False, is_replaying=False
    )


@pytest.mark.parametrize(
    "options", [{}, {"real_die": True}, {"countdown": float("inf"), "after_turn": float("inf")}]
)
def test_no_page_is_told_to_press_a_button_that_it_lacks(options):
    table = by_touch("start", options=options).send(NewGame(tuple(map(Seat, PAWNS[:3])), 5))
    told_to_press = 0
    for _, _ in zip(range(150), Players(table.controls, Random(1), Tally()).play(), strict=False):
        table.wait(0.5)
        pages = [page_of(table, seat) for seat in range(3)]
        for page in pages:
            lines, own = " ".join(page.details).lower(), page.own
            can_answer = own.keys.ok or own.choices or own.ends
            assert own.keys.ok or " ok" not in lines, lines
            assert can_answer or "tap" not in lines or "table's screen" in lines, lines
            assert can_answer or not page.prompt.endswith("?") or "answer" in lines, page.prompt
            told_to_press += "tap" in lines
        assert (
            not table.view.ok
            or any(page.own.keys.ok or page.own.keys.go_on for page in pages)
            or ("table's screen" in " ".join(pages[0].details))
        )
    assert told_to_press > 10


def test_a_late_card_can_be_allowed_from_any_other_phone_and_withdrawn_from_its_own():
    table = by_touch("start", holding("beach_3", Card.DOUBLE), rolls=(3,)).roll()
    claim = page_of(table, 1).own.cards[0].claim.command
    assert isinstance(claim, Claim)
    table.ask(1, claim)
    judge, claimant = page_of(table, 0).own, page_of(table, 1).own
    assert (judge.keys.ok.command, [choice.label for choice in judge.choices]) == (Confirm(), ["No"])
    assert (claimant.keys.ok, [choice.label for choice in claimant.choices]) == (None, ["Never mind"])


def test_a_drawn_card_is_no_longer_news_once_it_is_played():
    table = by_touch("start", rolls=(3,), deck=(Card.EXTRA_TURN,) * 5).roll()
    dark = next(place for place, end in table.view.ends.items() if "card" in end.prizes)
    assert [line.text for line in page_of(table.send(Move(dark)), 0).own.secrets] == ["You drew Extra Turn."]
    assert page_of(table.send(Play(0, Card.EXTRA_TURN)), 0).own.secrets == ()
