"""The cards in one player's hand, each with the ways to play it or arm it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from companion.referee.armed import CONDITIONS, is_met
from companion.referee.chances import ANSWERS, Chance, with_the_answer
from companion.referee.commands import Answer, Arm
from companion.referee.permissions import refusal_in
from companion.referee.snapshot import Snapshot
from companion.referee.targets import is_in_reach
from companion.referee.undo import late_claim
from companion.referee.views.table_view import Choice
from companion.rules.actions import Play
from companion.rules.cards import BACK, Card
from companion.rules.game import plays_of
from companion.rules.refusals import Rule
from companion.rules.steps import CardPending, Ready
from companion.text import Message, say


class HandCard(Struct, frozen=True):
    """A card, with the ways to play it now, or the rule that forbids it."""

    card: Card
    plays: tuple[Choice, ...]  # several if there is a target to pick; if it is refused, at most a late claim
    refusal: Rule | None = None
    arms: tuple[Choice, ...] = ()  # one for each condition; the one that is `selected` disarms it


def hand_card(seat: int, card: Card, snapshot: Snapshot) -> HandCard:
    arms = tuple(_arms(seat, card, snapshot))
    if refusal_in(snapshot.mode, snapshot.options, seat, Play(seat, card)):
        return HandCard(card, (), Rule.NOT_NOW, arms)
    state = snapshot.state
    refusals = {play: snapshot.game.refusal(state, play) for play in plays_of(state, seat, card)}
    if card in ANSWERS:
        plays = tuple(_answer(Play(seat, card), chance) for chance in _chances_for(seat, card, snapshot))
    else:
        plays = tuple(_play(play) for play, rule in refusals.items() if not rule)
    if plays:
        return HandCard(card, plays, None, arms)
    claim = late_claim(snapshot.history, seat, card)
    rule = next(iter(refusals.values()), None) or Rule.NOT_NOW
    return HandCard(card, (Choice(say("button.too_late"), claim),) if claim else (), rule, arms)


def reminder_for(seat: int, cards: Iterable[HandCard], snapshot: Snapshot) -> Message | None:
    """Return a private hint at a card that would help this player now, if they hold one."""
    helpful = (held.card for held in cards if not held.refusal and _would_help(seat, held.card, snapshot))
    return next((say("secret.reminder", card=card) for card in helpful), None)


def _would_help(seat: int, card: Card, snapshot: Snapshot) -> bool:
    game, state, routes = snapshot.game, snapshot.state, snapshot.marble_routes
    if card in ANSWERS:
        chances = _chances_for(seat, card, snapshot)
        return any(
            is_met(when, seat, game, each.state, routes) for each in chances for when in CONDITIONS[card]
        )
    opponents = (other for other in state.playing if state.are_opposed(seat, other))
    if card is Card.FIREBALL and not any(is_in_reach(game, state, routes, other) for other in opponents):
        return False
    return isinstance(state.step, Ready) and (state.active == seat or card in BACK)


def _chances_for(seat: int, card: Card, snapshot: Snapshot) -> Iterator[Chance]:
    for chance in snapshot.chances:
        is_own_card = isinstance(chance.step, CardPending) and chance.step.seat == seat
        if (
            chance.card is card
            and not is_own_card
            and with_the_answer(snapshot.history, chance, Play(seat, card))
        ):
            yield chance


def _answer(play: Play, chance: Chance) -> Choice:
    step = chance.step
    label = say("button.play")
    if isinstance(step, CardPending):
        key = "button.cancel_the_cancel" if step.card is Card.CANCEL else "button.cancel"
        label = say(key, who=step.seat, card=step.card)
    return Choice(label, Answer(play, step, chance.state.turn))


def _play(play: Play) -> Choice:
    return Choice(say("button.play") if play.target is None else say("button.player", who=play.target), play)


def _arms(seat: int, card: Card, snapshot: Snapshot) -> Iterator[Choice]:
    for when in CONDITIONS.get(card, ()):
        is_armed = (arm := Arm(seat, card, when)) in snapshot.armed
        if not refusal_in(snapshot.mode, snapshot.options, seat, arm):
            yield Choice(say(f"armed.{when}"), Arm(seat, card, None) if is_armed else arm, is_armed)
