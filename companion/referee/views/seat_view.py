"""The cards of the player who has the floor."""

from companion.referee.match import Match
from companion.referee.undo import late_claim
from companion.referee.views.table_view import Choice, Hand, HandCard
from companion.rules.cards import Card
from companion.rules.game import plays_of
from companion.rules.view import view_of
from companion.text import say


def hand_on_show(match: Match) -> Hand | None:
    if not match.floor:
        return None
    seat = match.floor.waiting[0]
    if not (match.floor.shown or match.options.open_hands):
        return Hand(seat, cards=None)
    return Hand(seat, tuple(_card(match, seat, card) for card in view_of(match.state, seat).hand))


def _card(match: Match, seat: int, card: Card) -> HandCard:
    refusals = {play: match.game.refusal(match.state, play) for play in plays_of(match.state, seat, card)}
    plays = tuple(
        Choice(say("button.play") if play.target is None else say("button.player", who=play.target), play)
        for play, rule in refusals.items()
        if not rule
    )
    if plays:
        return HandCard(card, plays)
    claim = late_claim(match.history, seat, card)
    return HandCard(
        card, (Choice(say("button.too_late"), claim),) if claim else (), next(iter(refusals.values()))
    )
