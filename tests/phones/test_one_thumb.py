"""Whole games on small phones: everything is in sight, and no late tap does what was not meant."""

from contextlib import closing
from random import Random

import pytest

from companion.rules.actions import Move, Roll
from companion.rules.cards import Card
from companion.rules.state import Variants
from tests.support.browser import PHONE_SIZES
from tests.support.party import LONG_NAMES, Party
from tests.support.phone_tour import tour
from tests.support.scene import holding

pytestmark = pytest.mark.exam

HANDS = (
    (Card.REROLL, Card.TALISMAN, Card.TAKE_CARD, Card.MOVE_BACK_3),
    (Card.CANCEL, Card.FIREBALL, Card.MOVE_AHEAD_6, Card.REROLL),
    (Card.FAKE_JEWEL, Card.DOUBLE, Card.REROLL, Card.EXTRA_TURN),
    (Card.TALISMAN, Card.CANCEL, Card.MOVE_AHEAD_4, Card.MOVE_BACK_1),
)
TURN = "#choices :is(.Move, .Roll, .Declare), #keys :is(.roll, .ok)"
MOST_STEPS = 900


def seated(home, open_page, sizes, *, real_die, two_dice):
    """Players with twelve-letter names and four cards each, at the start, with their pages in French."""
    party = Party(home, seats=LONG_NAMES[: len(sizes)])
    party.app.change_setting("play.real_die", real_die)
    hands = (holding("start", *hand) for hand in HANDS[: len(sizes)])
    party.set_up(*hands, variants=Variants(two_dice=two_dice))
    return party, [open_page(party, link, "fr", size) for link, size in zip(party.links, sizes, strict=True)]


def take_a_step(party, phones, rng):
    """The awaited player takes their turn, or somebody plays a card. Returns that page and its target."""
    party.clock.sleep(3)  # as long as people take, so that the act is not held for the others' cards
    awaited = phones[party.view.addressee or 0]
    face = f".Roll:nth-child({rng.choice([1, 3, 4, 5, 6, 6])})"
    chances = [(rng.choice(phones), ".playable")] * (rng.random() < 0.1) + [
        (awaited, face),
        (awaited, TURN),
    ]
    for phone, selector in chances:
        if targets := phone.targets(selector):
            before, tapped = party.view, targets[0]
            phone.tap(selector, sends=False)
            if phone.targets(".close"):
                tapped = phone.targets("#choices button")[0]
                phone.tap("#choices button", sends=False)
            party.until(lambda before=before: changed(before, party.view))
            return phone, tapped
    party.wait(5)
    return None, None


def changed(before, after):
    return (before.revision, before.mode, before.is_tumbling) != (
        after.revision,
        after.mode,
        after.is_tumbling,
    )


@pytest.mark.parametrize(
    ("sizes", "real_die", "two_dice"), [(PHONE_SIZES, True, True), (PHONE_SIZES[::3], False, False)]
)
def test_in_every_view_of_a_whole_game_all_is_in_sight(home, open_page, sizes, real_die, two_dice):
    party, phones = seated(home, open_page, sizes, real_die=real_die, two_dice=two_dice)
    rng = Random(1)
    with closing(party):
        for step in range(MOST_STEPS):
            for seat, phone in enumerate(phones):
                flaws, cards = phone.caught_up().tab.run("return [probe.flaws(), probe.targets('.playable')]")
                playable = sorted(held.card for held in party.referee.view(seat).cards if not held.refusal)
                assert (flaws, sorted(card["face"] for card in cards)) == ([], playable), (step, phone.size)
            if party.view.story:
                break
            take_a_step(party, phones, rng)
            if step == 20:
                phones[1].reload()
        assert (party.view.story is not None, step > 30) == (True, True)


def test_on_every_screen_all_text_fits(home, open_page):
    with closing(Party(home, seats=LONG_NAMES)) as party:
        flaws = {name: page.flaws for name, page in tour(open_page, party, (320, 553))}
    assert (len(flaws) > 25, {name: found for name, found in flaws.items() if found}) == (True, {})


def tap_late(phone, old_targets, rng, *, again=None):
    """Taps, 0.1 to 0.5 s after a change, wherever a button has gone, and `again` at one just tapped."""
    new_targets, sent = phone.caught_up().targets(), phone.sent
    aimed = [target for target in old_targets if target not in new_targets or target == again]
    waited = 0
    for target, late in zip(aimed, sorted(rng.uniform(0.1, 0.5) for _ in aimed), strict=True):
        phone.wait(late - waited).tab.tap(target["x"], target["y"])
        waited = late
    assert (phone.sent, phone.targets()) == (sent, new_targets), aimed
    return len(aimed)


def test_taps_at_the_places_of_the_old_buttons_do_nothing(home, open_page):
    party, phones = seated(home, open_page, PHONE_SIZES[::3], real_die=True, two_dice=True)
    rng, taps = Random(2), 0
    with closing(party):
        for _ in range(25):
            old = [phone.caught_up().wait(1).targets() for phone in phones]
            tapper, tapped = take_a_step(party, phones, rng)
            for phone, targets in zip(phones, old, strict=True):
                taps += tap_late(phone, targets, rng, again=tapped if phone is tapper else None)
    assert taps > 60


@pytest.mark.parametrize(
    ("cards", "before", "selector"),
    [((), [Roll()], ".ok"), ((Card.EXTRA_TURN, Card.CANCEL), [], ".playable")],
    ids=["rolled", "a card"],
)
def test_a_double_tap_counts_once(party, open_page, cards, before, selector):
    party.set_up(holding("beach_2", *cards), holding("thunder_3", Card.DOUBLE), rolls=(1,)).do(*before).wait(
        5
    )
    party.wait(5)
    phone = open_page(party, party.links[0]).caught_up()
    target = phone.targets(selector)[0]
    phone.tap(selector).caught_up().wait(0.42).tab.tap(target["x"], target["y"])
    assert len(phone.sent) == 1


def test_a_tap_aimed_at_wait_cannot_give_the_jewel_away(party, open_page):
    party.set_up("dock_run_3", holding("dock_run_4", Card.FAKE_JEWEL), holder=1, rolls=(2,)).do(Roll()).wait(
        5
    )
    phone = open_page(party, party.links[1]).caught_up()
    (wait,) = phone.targets(".wait")
    party.do(Move("dock_run_5"))
    phone.caught_up().wait(0.2).tab.tap(wait["x"], wait["y"])
    assert set(phone.sent) <= {"Wait"}
    assert phone.targets(".ok")
