"""From one seat's view to the private part of its page: the hand, and each button in its place."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.referee.commands import Claim, Confirm, GameCommand, MarkHit, PutCardsAway, Wait
from companion.referee.mode import on_the_board
from companion.referee.views.hand_cards import HandCard
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import Choice
from companion.referee.views.tiles import die_on, seat_on, words_on
from companion.rules.actions import Move, Play, Roll, TradeToken
from companion.rules.cards import Card
from companion.text import Catalogue, Message, say
from companion.ui.web.messages import Button, CardTile, EndButton, Keys, OwnPart, PageView, SecretLine
from companion.ui.web.page_map import DrawnMap
from companion.ui.web.wording import Wording

# The cards that answer one moment of the game. Any other means the same for as long as it can be played.
ANSWERS = {Card.CANCEL, Card.REROLL, Card.TALISMAN, Card.FAKE_JEWEL}
# The lines that say how to play a card, which only a player who can play it needs.
HINTS = {
    "detail.cancel": Card.CANCEL,
    "detail.reroll": Card.REROLL,
    "detail.talisman": Card.TALISMAN,
    "detail.theft": Card.FAKE_JEWEL,
}


class SeatWording:
    """Puts one seat's view into one language."""

    def __init__(self, own: SeatView, catalogue: Catalogue) -> None:
        self._own, self._view = own, own.table
        self._words = Wording(own.table, catalogue)

    def added_to(self, page: PageView, drawn: DrawnMap, *, can_ask: bool) -> PageView:
        """Return a spectator's page with this player's part added."""
        own = self._own
        keys = {key: self._button(choice) for choice in own.choices if (key := _key_for(choice.command))}
        others = [c for c in own.choices if not (_key_for(c.command) or isinstance(c.command, Move))]
        ends = tuple(self._ends(drawn))
        part = OwnPart(
            seat=own.seat,
            cards=tuple(map(self._card, own.cards)),
            secrets=tuple(self._secrets()),
            keys=Keys(**keys),
            ends=ends,
            choices=tuple(map(self._button, others)),
            needs_map=bool(ends) or ("ok" in keys and self._is_answered_on_the_map),
            can_ask=can_ask,
        )
        return replace(page, details=self._words.lines(self._details()), own=part)

    @property
    def _is_answered_on_the_map(self) -> bool:
        view = self._view
        return bool(view.shots or view.pawns_to_restore or (view.replay and view.replay.doubtful))

    def _details(self) -> Iterator[Message]:
        playable = {held.card for held in self._own.cards if not held.refusal}
        for line in self._words.details({type(choice.command) for choice in self._own.choices}):
            if line.key not in HINTS or HINTS[line.key] in playable:
                yield Message(line.key, {**line.values, "how": "card"})

    def _secrets(self) -> Iterator[SecretLine]:
        """A card that was gained is no longer news once it has left the hand."""
        hand = [held.card for held in self._own.cards]
        for secret in self._own.secrets:
            if secret.card in hand or not secret.gained:
                yield SecretLine(secret.card, self._words.line(secret.message))

    def _card(self, held: HandCard) -> CardTile:
        printed = words_on(held)
        name, effect = self._words.lines([printed.name, printed.effect])
        buttons = tuple(map(self._button, held.plays))
        if not printed.refusal:
            return CardTile(held.card, name, effect, None, buttons, None)
        why = self._words.line(printed.refusal)
        return CardTile(held.card, name, effect, why, (), next(iter(buttons), None))

    def _ends(self, drawn: DrawnMap) -> Iterator[EndButton]:
        for place, end in self._view.ends.items():
            moves = (c for c in self._own.choices if isinstance(c.command, Move) and c.command.end == place)
            if ways := tuple(map(self._button, moves)):
                x, y = drawn.places[place]
                label, brief = self._words.lines([say("button.end", traits=end.traits), end.traits[0]])
                icons = (*end.prizes, *["shield"] * end.safe)
                yield EndButton(end.marker, label, brief, icons, (float(x), float(y)), ways)

    def _button(self, choice: Choice) -> Button:
        button = Button(self._words.line(choice.label), choice.command, self._moment(choice.command))
        if isinstance(choice.command, Claim):
            return replace(button, label=self._words.line("button.ask_the_table"))
        if isinstance(choice.command, MarkHit):
            button = replace(button, selected=choice.selected)
        if (seat := seat_on(choice)) is not None:
            return replace(button, icon=f"seat_{seat}", colour=self._words.colour_of(seat))
        return replace(button, icon=f"die_{pips}") if (pips := die_on(choice)) else button

    def _moment(self, command: GameCommand) -> str:
        view = self._view
        is_timeless = _key_for(command) in ("wait", "roll", "trade") or (
            isinstance(command, Play) and command.card not in ANSWERS
        )
        return "" if is_timeless else f"{view.actions} {type(on_the_board(view.mode)).__name__}"


def _key_for(command: GameCommand) -> str | None:
    """Return the field of `Keys` that is this command's own place, if it has one."""
    match command:
        case Wait():
            return "wait"
        case PutCardsAway():
            return "go_on"
        case Confirm():
            return "ok"
        case Roll(None):
            return "roll"
        case TradeToken():
            return "trade"
    return None
