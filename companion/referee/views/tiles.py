"""What the table's screen and the phones both show of a player, a card or a button, worked out once."""

from msgspec import Struct

from companion.referee.commands import GoOn, Level, MarkHit
from companion.referee.mode import (
    AwaitingMarble,
    AwaitingMove,
    AwaitingRoll,
    AwaitingStandUp,
    AwaitingWay,
    BetweenTurns,
    Countdown,
)
from companion.referee.views.hand_cards import HandCard
from companion.referee.views.table_view import Choice, TableView
from companion.rules.actions import Play, Roll
from companion.rules.state import Token
from companion.rules.steps import CardPending, FireballDue, Rolled, Theft
from companion.text import Message, say


class Tile(Struct, frozen=True):
    """All that everybody knows of one player. Cards and treasures are given as the names of their icons."""

    seat: int
    pawn: str
    rival: Level | None
    young: bool
    team: int | None  # 0 or 1, or None in a game without teams
    cards: tuple[str, ...]  # "card" for each that is face down
    treasures: tuple[str, ...]  # "jewel", "token"
    extra_turns: int
    gone: bool
    awaited: bool  # play waits for this player, or they are looking at their cards
    may_answer: bool  # a wait that is on show is for this player, who has not said "go on"

    @property
    def spoken(self) -> tuple[Message, ...]:
        """The tile in words, for a screen reader."""
        return (
            say("holds.cards", count=len(self.cards)),
            *(say(f"card.{face}") for face in self.cards if face != "card"),
            *(say(f"holds.{badge}") for badge in (*self.treasures, self.rival) if badge),
            *[say("tile.extra_turns", count=self.extra_turns)] * bool(self.extra_turns),
            *([] if self.team is None else [say("screen.team", count=self.team + 1)]),
            *[say("holds.cross")] * self.gone,
        )


class CardWords(Struct, frozen=True):
    """What is printed on a card in a hand."""

    name: Message
    effect: Message
    refusal: Message | None  # why it cannot be played now


def tiles_of(view: TableView) -> tuple[Tile, ...]:
    """Give one tile for each seat, in order, including those whose player has left."""
    state = view.state
    return tuple(
        Tile(
            seat=number,
            pawn=seat.pawn,
            rival=seat.rival,
            young=seat.is_young,
            team=state.variants.side_of(number) if state.variants.teams else None,
            cards=view.open_hands[number] if view.open_hands else ("card",) * player.cards,
            treasures=("jewel",) * (state.jewel.holder == number) + ("token",) * (player.token is Token.HELD),
            extra_turns=player.extra_turns,
            gone=player.gone,
            awaited=number in view.lit | view.blinking,
            may_answer=number in view.waiting_for
            and bool(view.is_tumbling or view.held_end or view.deadline)
            and not view.blinking,
        )
        for number, (seat, player) in enumerate(zip(view.seats, state.players, strict=True))
    )


def words_on(held: HandCard) -> CardWords:
    refusal = say(f"rule.{held.refusal}") if held.refusal else None
    return CardWords(say(f"card.{held.card}"), say(f"effect.{held.card}"), refusal)


def die_on(choice: Choice) -> int | None:
    """Give the face of the die that a button shows in place of its label, if it stands for a real roll."""
    return choice.command.pips if isinstance(choice.command, Roll) else None


def seat_on(choice: Choice) -> int | None:
    """Give the seat whose pawn a button shows beside its label, if the button picks out a player."""
    match choice.command:
        case MarkHit(seat) | GoOn(seat) | Play(target=int(seat)):
            return seat
    return None


def verdict_on(view: TableView) -> Message | None:
    """Say whom the latest fireball hit, for as long as that can be seen again or changed."""
    if not (view.verdict or view.replay):
        return None
    hit = view.replay.hit if view.replay else tuple(sorted(view.verdict.hit if view.verdict else ()))
    return say("screen.hit", seats=hit) if hit else say("screen.nobody_hit")


def pictures_of_prompt(view: TableView) -> tuple[str | int, ...]:
    """Put the prompt into pictures, for a child who cannot read it. Each is an icon, or a pawn's seat."""
    match view.mode.then if isinstance(view.mode, BetweenTurns) else view.mode:
        case AwaitingRoll(seat):
            return seat, "then", "die_unknown"
        case AwaitingMove(seat) if isinstance(view.state.step, Rolled) and seat == view.state.active:
            return *(f"die_{pips}" for pips in view.dice), *["double"] * view.state.double, "then", seat
        case AwaitingWay():
            return "light_space", "undo", "cave", "redo", "cave"
        case AwaitingStandUp():
            return "pit", "then", view.state.active
        case AwaitingMarble():
            return "marble", "then", *(shot.target for shot in view.shots if shot.target is not None)
        case Countdown(step=CardPending(seat, card), asked=int(asked)):
            return seat, card, "then", asked
        case Countdown(step=FireballDue(seat), asked=int(asked)):
            return seat, "fireball", "then", asked
        case Countdown(step=Theft(thief, victim)):
            return thief, "theft", "then", victim
    return ()
