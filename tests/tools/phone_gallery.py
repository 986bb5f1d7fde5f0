"""Every screen of the phone page. To look at them: python -m tests.tools.phone_gallery FOLDER"""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from companion.referee.commands import Confirm, MarkHit
from companion.rules.actions import Move, Play, Roll
from companion.rules.cards import Card
from companion.rules.state import Token
from companion.text import LANGUAGES
from tests.support.browser import TELEVISION, Phone, launch
from tests.support.party import Party
from tests.support.scene import holding

HAND = Card.TAKE_CARD, Card.CANCEL, Card.MOVE_AHEAD_5, Card.TALISMAN


def tour(browser, party, language):
    """Yields the name of each screen, and the phone that shows it."""

    def do(*commands):
        for command in commands:
            party.tap(command)
            party.app.step()

    own = holding("witchlord_5", *HAND)
    others = holding("thunder_3", Card.FAKE_JEWEL, Card.REROLL), holding("start", Card.DOUBLE), "start"
    party.set_up(own, *others, rolls=(4, 1))
    phone, rival = (Phone(browser, party, link, language) for link in party.links[:2])
    television = Phone(browser, party, party.spectators, language, TELEVISION)
    yield "roll", phone.caught_up()
    yield "rivals_turn", rival.caught_up()
    yield "covered", phone.tap("#cover", sends=False)
    yield "on_whom", phone.tap("#uncover", sends=False).tap("[data-face=take_card] button", sends=False)
    yield "countdown", phone.tap("#answers button").caught_up()
    rival.tap("button.Wait").page.wait_for_selector("button.PutCardsAway")
    yield "waiting", rival
    rival.tap("button.PutCardsAway")
    party.wait(5)
    yield "card_taken", phone.caught_up()
    yield "card_lost", rival.caught_up()
    do(Roll())
    yield "move", phone.caught_up()
    yield "television", television.caught_up()
    do(Move(next(iter(party.view.ends))))
    party.wait(5)
    do(Roll())
    party.wait(5)
    do(Confirm())
    party.wait(5)
    yield "fireball", rival.caught_up()
    do(Confirm(), MarkHit(0, True))
    rival.page.wait_for_selector("[aria-pressed=true]")
    yield "who_was_hit", rival

    thief = holding("dock_run_3", Card.FIREBALL, token=Token.HELD)
    party.set_up(thief, holding("dock_run_4", Card.FAKE_JEWEL), holder=1, rolls=(2, 6))
    yield "token", phone.caught_up()
    do(Roll(), Move("dock_run_5"))
    yield "theft", rival.caught_up()
    do(Play(1, Card.FAKE_JEWEL))
    party.wait(5)
    phone.caught_up()
    do(Confirm())
    party.set_up("dock_run_8", "start", holder=0, rolls=(6,))
    do(Roll(), Move("dock"))
    yield "won", phone.caught_up()
    party.app.phones.renew(1)
    rival.page.wait_for_selector("#again")
    yield "dropped", rival
    party.app.phones.close()
    phone.page.wait_for_selector("#away")
    yield "no_table", phone


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        for language in LANGUAGES:
            with TemporaryDirectory() as home, closing(Party(Path(home))) as party:
                for number, (name, phone) in enumerate(tour(browser, party, language)):
                    path = folder / f"{language}_{number:02}_{name}.png"
                    phone.page.screenshot(path=path, animations="disabled")
                    print(path, *phone.flaws, *phone.errors)
