"""A walk through every screen of the phones' page, in French."""

import cv2
import numpy as np

from companion.recording.highlights import SIZE
from companion.referee.commands import Confirm, MarkHit
from companion.rules.actions import Move, Roll
from companion.rules.cards import Card
from companion.rules.state import Token
from companion.storage.games.highlights_file import Highlight
from tests.support.browser import TELEVISION, UPRIGHT_TABLET
from tests.support.scene import holding

CROSSROADS = "low_road_1"  # from which a doubled 6 has the most ends
HAND = Card.TAKE_CARD, Card.CANCEL, Card.MOVE_BACK_3, Card.REROLL


def film_a_fireball(party):
    """Gives the game in view a clip of a red picture."""
    jpeg = cv2.imencode(".jpg", np.full((*SIZE[::-1], 3), (0, 0, 200), np.uint8))[1].tobytes()
    party.app.games._background.submit(bool).result()  # once its stored clips have been looked for
    party.app.games._highlights = party.view.game_number, (Highlight(3, 1, (jpeg,) * 5),)


def tour(open_page, party, size):
    """Yields the name of each screen, and the page that shows it."""
    others = (
        holding("thunder_3", Card.FAKE_JEWEL, Card.DOUBLE),
        holding("thunder_4", Card.DOUBLE),
        "thunder_5",
    )
    party.set_up(holding("witchlord_5", *HAND), *others, rolls=(6, 1))
    phone, other = (open_page(party, link, "fr", size) for link in party.links[:2])
    television, tablet = (
        open_page(party, party.spectators, "fr", big) for big in (TELEVISION, UPRIGHT_TABLET)
    )
    yield "roll", phone.caught_up()
    yield "anothers_turn", other.caught_up()
    yield "covered", phone.tap(".cover", sends=False)
    yield "on_whom", phone.tap(".uncover", sends=False).tap("[data-face=take_card]", sends=False)
    yield "card_played", phone.tap("#choices .Play").caught_up()
    yield "waiting", other.tap(".wait").caught_up()
    other.tap(".go_on")
    party.wait(5)
    yield "card_taken", phone.caught_up()
    yield "why_not", phone.tap("[data-face=cancel]", sends=False)
    yield "map", phone.tap("#tools .map", sends=False)
    yield "advice", phone.tap(".advice", sends=False).shows("Que ferais-tu")
    party.do(Roll()).wait(5)
    yield "move", phone.caught_up()
    yield "television", television.caught_up()
    yield "tablet", tablet.caught_up()
    party.do(Move(next(iter(party.view.ends)))).wait(5)
    party.do(Roll()).wait(5)
    party.wait(5)
    yield "fireball", other.caught_up()
    party.do(Confirm(), MarkHit(0, True), MarkHit(2, True), MarkHit(3, True))
    party.until(lambda: len(other.targets("[aria-pressed=true]")) == 3)
    yield "who_was_hit", other
    yield "anothers_verdict", phone.caught_up()
    party.do(Confirm())
    yield "tidy", other.caught_up()

    party.set_up(holding(CROSSROADS, *HAND), *others, rolls=(6,), double=True).do(Roll()).wait(5)
    assert len(party.view.ends) >= 7
    yield "many_ends", phone.caught_up()
    thief = holding("dock_run_3", Card.FIREBALL, token=Token.HELD)
    party.set_up(thief, holding("dock_run_4", Card.FAKE_JEWEL), holder=1, rolls=(2, 6))
    yield "token", phone.caught_up().tap(".token", sends=False)
    party.do(Roll()).wait(5)
    yield "few_ends", phone.caught_up()
    party.do(Move("dock_run_5"))
    yield "theft", other.caught_up()
    party.app.change_setting("play.real_die", True)
    party.set_up(holding("witchlord_5", *HAND), *others)
    yield "real_die", phone.caught_up()

    party.set_up("dock_run_8", "start", "start", "start", holder=0)
    film_a_fireball(party)
    party.do(Roll(6), Move("dock")).wait(5)
    for name, page in ("won", phone), ("television_won", television), ("tablet_won", tablet):
        party.until(lambda page=page: page.targets("video"))
        yield name, page
    party.app.phones.renew(1)
    yield "dropped", other.shows("Réessayer")
    party.app.phones.close()
    yield "no_table", phone.shows("Je cherche")
    yield "television_with_no_table", television.shows("Je cherche")
