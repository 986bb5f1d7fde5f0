"""From the referee's views to what a page shows. Nothing else of the game reaches the network."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from companion.referee.commands import Claim, GameCommand, MarkHit, Refused
from companion.referee.mode import Paused
from companion.referee.views.seat_view import HandCard, SeatView
from companion.referee.views.table_view import Choice, TableView
from companion.rules.actions import Move, Play, Roll
from companion.rules.state import Token
from companion.text import Catalogue, Message, english_by_key, say
from companion.ui.art import theme
from companion.ui.web.messages import (
    Button,
    CardTile,
    EndButton,
    PageView,
    PlayerTile,
    Refusal,
    SecretLine,
    Words,
)
from companion.ui.web.page_map import Scene


def words_of_page(catalogue: Catalogue) -> Words:
    keys = ["title", *(key for key in english_by_key() if key.startswith("page."))]
    return Words(catalogue.language, {key.removeprefix("page."): catalogue(key) for key in keys})


class Wording:
    """One view of the table, in one language."""

    def __init__(self, view: TableView, catalogue: Catalogue) -> None:
        self._view = view
        self._catalogue = catalogue
        self._names = catalogue.names(view.seats)

    def for_spectator(self, scene: Scene) -> PageView:
        view = self._view
        return PageView(
            revision=view.revision,
            seat=None,
            prompt=self._say(view.prompt),
            addressee=view.addressee,
            warnings=self._lines([say("refused.paused")] if isinstance(view.mode, Paused) else view.warnings),
            details=self._lines(view.details),
            news=self._lines(
                [line.message for line in view.story.turning_points] if view.story else view.news
            ),
            deadline=view.deadline,
            dice=view.dice,
            players=tuple(map(self._player, range(len(view.seats)))),
            map=scene.drawing,
            is_over=view.story is not None,
        )

    def for_seat(self, own: SeatView, scene: Scene) -> PageView:
        on_a_phone = (Message(line.key, {**line.values, "how": "card"}) for line in self._view.details)
        return replace(
            self.for_spectator(scene),
            seat=own.seat,
            details=self._lines(on_a_phone),
            cards=tuple(map(self._card, own.cards)),
            secrets=tuple(SecretLine(secret.card, self._say(secret.message)) for secret in own.secrets),
            ends=tuple(self._ends(own, scene)),
            buttons=self._buttons(choice for choice in own.choices if not isinstance(choice.command, Move)),
        )

    def refusal(self, own: SeatView, command: GameCommand, reply: Refused) -> Refusal:
        tried = (card for card in own.cards if isinstance(command, Play) and card.card is command.card)
        claims = [play for card in tried for play in card.plays if isinstance(play.command, Claim)]
        return Refusal(self._say(reply.message), self._buttons(claims[:1]))

    def _player(self, seat: int) -> PlayerTile:
        view, player = self._view, self._view.state.players[seat]
        badges = ["jewel"] * (view.state.jewel.holder == seat) + ["token"] * (player.token is Token.HELD)
        faces = view.open_hands[seat] if view.open_hands else ()
        badges += filter(None, [view.seats[seat].rival, "cross" * player.gone])
        spoken = [
            say("holds.cards", count=player.cards),
            *(say(f"card.{face}") for face in faces),
            *(say(f"holds.{badge}") for badge in badges),
        ]
        return PlayerTile(
            self._names[seat],
            theme.as_hex(theme.pawn_colour(view.seats[seat].pawn)),
            theme.as_hex(theme.banner_colour(view.seats[seat].pawn)),
            (*(faces or ["card"] * player.cards), *badges),
            ", ".join(self._lines(spoken)),
            seat in view.lit,
        )

    def _card(self, held: HandCard) -> CardTile:
        name, effect = self._lines(say(f"{part}.{held.card}") for part in ("card", "effect"))
        refusal = self._say(say(f"rule.{held.refusal}")) if held.refusal else None
        return CardTile(held.card, name, effect, refusal, self._buttons(held.plays))

    def _ends(self, own: SeatView, scene: Scene) -> Iterator[EndButton]:
        for place, end in self._view.ends.items():
            moves = (c for c in own.choices if isinstance(c.command, Move) and c.command.end == place)
            if ways := self._buttons(moves):
                x, y = scene.places[place]
                label = self._say(say("button.end", traits=end.traits))
                yield EndButton(end.marker, label, (float(x), float(y)), ways)

    def _buttons(self, choices: Iterable[Choice]) -> tuple[Button, ...]:
        return tuple(map(self._button, choices))

    def _button(self, choice: Choice) -> Button:
        button = Button(self._say(choice.label), choice.command)
        match choice.command:
            case Claim():
                return replace(button, label=self._say(say("button.ask_the_table")))
            case Roll(int(pips)):
                return replace(button, icon=f"die_{pips}")
            case MarkHit(seat):
                return replace(button, icon=f"seat_{seat}", selected=choice.selected)
            case Play(target=int(seat)):
                return replace(button, icon=f"seat_{seat}")
        return button

    def _lines(self, messages: Iterable[Message]) -> tuple[str, ...]:
        return tuple(map(self._say, messages))

    def _say(self, message: Message) -> str:
        return self._catalogue(message, self._names)
