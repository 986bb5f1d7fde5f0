"""Building the private part of a page from one seat's view: the hand, and each button in its place."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.referee.commands import (
    Answer,
    Arm,
    Claim,
    Confirm,
    GameCommand,
    GoOn,
    MarkHit,
    PutCardsAway,
    Wait,
)
from companion.referee.mode import on_the_board
from companion.referee.views.hand_cards import HandCard
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import Choice
from companion.referee.views.tiles import die_on, pictures_of_prompt, seat_on, verdict_on, words_on
from companion.rules.actions import Move, Play, Roll, TradeToken
from companion.rules.cards import Card
from companion.text import Catalogue, Message, say
from companion.ui.web.messages import CardTile, EndButton, Keys, OwnPart, PageButton, PageView, SecretLine
from companion.ui.web.page_map import DrawnMap
from companion.ui.web.wording import Wording

# The lines that say how to play a card, which only a player who can play it needs.
HINTS = {
    "detail.cancel": Card.CANCEL,
    "detail.cancel_card": Card.CANCEL,
    "detail.reroll": Card.REROLL,
    "detail.talisman": Card.TALISMAN,
    "detail.theft": Card.FAKE_JEWEL,
}


class SeatWording:
    """Puts one seat's view into one language."""

    def __init__(self, own: SeatView, catalogue: Catalogue) -> None:
        self._own, self._view = own, own.table
        self._words = Wording(own.table, catalogue)

    def added_to(self, page: PageView, drawn: DrawnMap, *, can_ask: bool, is_replaying: bool) -> PageView:
        """Return a spectator's page with this player's part added."""
        own, verdict = self._own, verdict_on(self._view)
        keys = {key: self._button(choice) for choice in own.choices if (key := _key_for(choice.command))}
        others = [c for c in own.choices if not (_key_for(c.command) or isinstance(c.command, Move))]
        ends = tuple(self._ends(drawn))
        part = OwnPart(
            seat=own.seat,
            cards=tuple(map(self._card, own.cards)),
            secrets=tuple(self._secrets()),
            pictures=tuple(self._pictures()),
            keys=Keys(**keys),
            ends=ends,
            choices=tuple(map(self._button, others)),
            needs_map=bool(ends) or ("ok" in keys and self._is_answered_on_the_map),
            can_ask=can_ask,
            can_replay=self._view.replay is not None and not self._is_replay_shown,
            replayed=self._words.line(verdict) if is_replaying and verdict else None,
        )
        return replace(page, details=self._words.lines(self._details()), own=part)

    @property
    def _is_answered_on_the_map(self) -> bool:
        view = self._view
        return bool(view.shots or view.pawns_to_restore or self._is_replay_shown)

    @property
    def _is_replay_shown(self) -> bool:
        """Whether this player is asked about a doubtful hit, and so sees its replay unasked."""
        replay, commands = self._view.replay, [choice.command for choice in self._own.choices]
        return bool(replay and replay.is_asked and replay.doubtful and Confirm() in commands)

    def _details(self) -> Iterator[Message]:
        details = self._words.details({type(choice.command) for choice in self._own.choices})
        if self._view.held_end and self._view.addressee == self._own.seat:
            details = [say("screen.move_held")]
        return (line for line in details if "how" not in line.values)

    def _pictures(self) -> Iterator[tuple[str, str | None]]:
        if self._view.speaks_to_a_child and self._view.addressee == self._own.seat:
            for picture in pictures_of_prompt(self._view):
                yield (
                    (picture, None)
                    if isinstance(picture, str)
                    else (f"seat_{picture}", self._words.colour_of(picture))
                )

    def _secrets(self) -> Iterator[SecretLine]:
        """Yield the lines that would give a card away, which a covered hand therefore hides."""
        own, line = self._own, self._words.line
        playable = {held.card for held in own.cards if not held.refusal}
        if own.reminder:
            yield SecretLine(own.reminder.values["card"], line(own.reminder))
        for hint in () if own.reminder else self._view.details:
            if (card := HINTS.get(hint.key)) in playable:
                yield SecretLine(card, line(Message(hint.key, {**hint.values, "how": "card"})))
        for secret in own.secrets:
            # A card that was gained is no longer news once it has left the hand.
            if not secret.gained or any(held.card is secret.card for held in own.cards):
                yield SecretLine(secret.card, line(secret.message))

    def _card(self, held: HandCard) -> CardTile:
        printed, reminder = words_on(held), self._own.reminder
        buttons = tuple(map(self._button, held.plays))
        return CardTile(
            face=held.card,
            name=self._words.line(printed.name),
            effect=self._words.line(printed.effect),
            refusal=self._words.line(printed.refusal) if printed.refusal else None,
            plays=() if held.refusal else buttons,
            claim=buttons[0] if held.refusal and buttons else None,
            arms=tuple(map(self._button, held.arms)),
            is_urged=reminder is not None and reminder.values["card"] is held.card,
        )

    def _ends(self, drawn: DrawnMap) -> Iterator[EndButton]:
        for place, end in self._view.ends.items():
            moves = (c for c in self._own.choices if isinstance(c.command, Move) and c.command.end == place)
            if ways := tuple(map(self._button, moves)):
                x, y = drawn.places[place]
                label, brief = self._words.lines([say("button.end", traits=end.traits), end.traits[0]])
                icons = (*end.prizes, *["shield"] * end.safe)
                yield EndButton(end.marker, label, brief, icons, (float(x), float(y)), ways)

    def _button(self, choice: Choice) -> PageButton:
        button = PageButton(self._words.line(choice.label), choice.command, self._moment(choice.command))
        if isinstance(choice.command, Claim):
            return replace(button, label=self._words.line("button.ask_the_table"))
        if isinstance(choice.command, MarkHit | Arm):
            button = replace(button, selected=choice.selected)
        if (seat := seat_on(choice)) is not None:
            return replace(button, icon=f"seat_{seat}", colour=self._words.colour_of(seat))
        return replace(button, icon=f"die_{pips}") if (pips := die_on(choice)) else button

    def _moment(self, command: GameCommand) -> str:
        """Name the moment that a command answers, unless it names that itself or suits any moment."""
        view = self._view
        is_timeless = command == Roll() or isinstance(command, Wait | TradeToken | Play | Answer | Arm)
        return "" if is_timeless else f"{view.actions} {type(on_the_board(view.mode)).__name__}"


def _key_for(command: GameCommand) -> str | None:
    """Return the field of `Keys` that is this command's own place, if it has one."""
    match command:
        case Wait():
            return "wait"
        case PutCardsAway() | GoOn():
            return "go_on"
        case Confirm():
            return "ok"
        case Roll(None):
            return "roll"
        case TradeToken():
            return "trade"
    return None
