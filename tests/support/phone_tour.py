"""A walk through every screen of the phones' page, in French."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np

from companion.recording.highlights import SIZE
from companion.referee.commands import Confirm, MarkHit, Source
from companion.rules.actions import Move, Roll
from companion.rules.cards import Card
from companion.rules.state import Token
from companion.storage.games.highlights_file import Highlight
from companion.vision.marbles.flight import Passage
from companion.vision.sighting import CameraState, Sighting
from tests.support.browser import TELEVISION, UPRIGHT_TABLET
from tests.support.scene import holding
from tests.support.sitting import roll_of, standing

CROSSROADS = "low_road_1"  # from which a doubled 6 has the most ends
HAND = Card.TAKE_CARD, Card.CANCEL, Card.MOVE_BACK_3, Card.REROLL


def film_a_fireball(party):
    """Gives the game in view a clip of a red picture."""
    jpeg = cv2.imencode(".jpg", np.full((*SIZE[::-1], 3), (0, 0, 200), np.uint8))[1].tobytes()
    party.app.games._background.submit(bool).result()  # once its stored clips have been looked for
    party.app.games._highlights = party.view.game_number, (Highlight(3, 1, (jpeg,) * 5),)


def roll_a_filmed_fireball(party, hand=()):
    """Has the camera see the first player's marble hit the second, and film it."""
    places = "witchlord_5", "thunder_7"
    party.set_up(holding(places[0], *hand), places[1], rolls=(1,))
    pawns = {"red": standing(places[0]), "blue": standing(places[1])}
    picture = party.app.ground().picture
    film = SimpleNamespace(
        times=[0.05 * frame for frame in range(80)],
        picture=lambda frame: picture + np.uint8(frame),
        plan=SimpleNamespace(size=(520, 360)),
    )

    def see(**more):
        party.wait(5)
        party.referee.submit(
            Source.CAMERA, None, Sighting(party.clock(), None, CameraState.STILL, pawns, **more)
        )
        party.wait(5)

    see()
    party.roll()
    see(flight=replace(roll_of(blue=Passage(0.999)), film=film), loose_marbles=1)
    assert party.view.replay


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
    yield "arm_which", phone.caught_up().tap("#tools .arm", sends=False)
    yield "arm_when", phone.tap("#choices .arm:nth-child(2)", sends=False)
    phone.tap(".Arm:nth-child(3)")
    party.until(lambda: phone.targets(".armed"))
    yield "card_taken", phone.caught_up()
    yield "why_not", phone.tap("[data-face=cancel]", sends=False)
    yield "map", phone.tap("#tools .map", sends=False)
    party.app.adviser.ask(0)  # the first answer is slow, and a Party would give it on the server's thread
    yield "advice", phone.tap(".advice", sends=False).shows("Que ferais-tu")
    party.roll()
    yield "move", phone.caught_up()
    yield "television", television.caught_up()
    yield "tablet", tablet.caught_up()
    party.do(Move(next(iter(party.view.ends))), Roll())
    yield "tumbling", other.caught_up()
    party.wait(5)
    yield "fireball", other.caught_up()
    party.do(Confirm()).wait(5)
    party.do(MarkHit(0, True), MarkHit(2, True), MarkHit(3, True))
    party.until(lambda: len(other.targets("[aria-pressed=true]")) == 3)
    yield "who_was_hit", other
    yield "anothers_verdict", phone.caught_up()
    party.do(Confirm())
    yield "tidy", other.caught_up()

    roll_a_filmed_fireball(party, HAND)
    yield "hit", phone.caught_up()
    yield "replay", phone.tap(".replay", sends=False).shows("Fermer")
    yield "television_replay", television.caught_up()
    party.set_up(holding(CROSSROADS, *HAND), *others, rolls=(6,), double=True).roll()
    assert len(party.view.ends) >= 7
    yield "many_ends", phone.caught_up()
    thief = holding("dock_run_3", Card.FIREBALL, token=Token.HELD)
    party.set_up(thief, holding("dock_run_4", Card.FAKE_JEWEL), holder=1, rolls=(2, 6))
    yield "token", phone.caught_up().tap(".token", sends=False)
    party.roll()
    yield "few_ends", phone.caught_up()
    party.do(Move("dock_run_5"))
    yield "theft", other.caught_up()
    party.set_up(holding("witchlord_5", *HAND), *others, rolls=(3,)).roll()
    yield "too_late", other.caught_up().tap("[data-face=double]", sends=False)
    yield "claim", other.tap(".Claim").caught_up()
    yield "anothers_claim", phone.caught_up()
    party.app.change_setting("play.real_die", True)
    party.set_up(holding("witchlord_5", *HAND), *others)
    yield "real_die", phone.caught_up()

    party.set_up("dock_run_8", "start", "start", "start", holder=0)
    film_a_fireball(party)
    party.do(Roll(6), Move("dock")).wait(5)
    party.until(lambda: party.app.games.honours)
    for name, page in ("won", phone), ("television_won", television), ("tablet_won", tablet):
        party.until(lambda page=page: page.targets("video"))
        yield name, page.shows("Maximilienne : ")
    party.app.phones.renew(1)
    yield "dropped", other.shows("Réessayer")
    party.app.phones.close()
    yield "no_table", phone.shows("Je cherche")
    yield "television_with_no_table", television.shows("Je cherche")
