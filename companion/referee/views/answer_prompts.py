"""What the referee says while a card can answer. It never depends on which cards anybody holds."""

from companion.referee.commands import GoOn
from companion.referee.mode import Countdown
from companion.referee.snapshot import Snapshot
from companion.referee.views.prompt import Prompt, cave_theft
from companion.referee.views.table_view import Choice
from companion.rules.cards import Card
from companion.rules.situation import count_of
from companion.rules.state import State
from companion.rules.steps import CardPending, FireballDue, Rolled, Theft
from companion.text import Message, say


def countdown(mode: Countdown, snapshot: Snapshot) -> Prompt:
    state, how, asked = snapshot.state, snapshot.options.how_to_play, mode.asked
    who, go_on = state.active, go_on_choices(snapshot)
    match mode.step:
        case Theft(thief, victim):
            details = *cave_theft(victim, snapshot), say("detail.theft", how=how)
            return Prompt(victim, say("prompt.theft", who=victim, other=thief), details)
        case CardPending(seat, card) if asked is not None:
            line = say("prompt.ask_card", who=asked, other=seat, card=card)
            return Prompt(asked, line, (say("detail.cancel", how=how),))
        case FireballDue(seat) if asked is not None:
            line = say("prompt.ask_fireball", who=asked, other=seat)
            return Prompt(asked, line, (say("detail.talisman", how=how),))
        case CardPending():
            return Prompt(None, _card_played(state), (say("detail.cancel", how=how),), go_on)
        case FireballDue(seat):
            return Prompt(
                None, say("prompt.fireball_coming", who=seat), (say("detail.talisman", how=how),), go_on
            )
        case Rolled() as roll if count_of(state, roll) == 1:
            line = say("prompt.pair" if roll.second else "prompt.one", who=who)
            return Prompt(who, line, (say("detail.reroll", how=how), say("detail.talisman_next")), go_on)
    return Prompt(who, say("prompt.stay", who=who), (say("detail.reroll", how=how),), go_on)


def how_to_answer(snapshot: Snapshot) -> tuple[Message, ...]:
    """Return the line that tells of a card or a fireball which can still be stopped, if there is one."""
    how, state = snapshot.options.how_to_play, snapshot.state
    people = [seat for seat in state.playing if not snapshot.seats[seat].rival]
    for chance in snapshot.chances[:1]:
        match chance.step:
            case CardPending(seat) | FireballDue(seat) if not any(
                state.players[other].may_hold_a_card for other in people if other != seat
            ):
                pass
            case CardPending(who, Card.CANCEL):
                return (say("detail.cancel_the_cancel", who=who, how=how),)
            case CardPending(card=card):
                return (say("detail.cancel_card", card=card, how=how),)
            case FireballDue():
                return (say("detail.talisman", how=how),)
    return ()


def go_on_choices(snapshot: Snapshot) -> tuple[Choice, ...]:
    """Offer a button to each person whom the table is waiting for."""
    awaited = sorted(snapshot.delay.others) if snapshot.delay else []
    people = (seat for seat in awaited if not snapshot.seats[seat].rival)
    return tuple(Choice(say("button.player_goes_on", who=seat), GoOn(seat)) for seat in people)


def _card_played(state: State) -> Message:
    match state.agenda:
        case *_, CardPending(card=card), CardPending(seat, Card.CANCEL):
            return say("prompt.cancels", who=seat, card=card)
        case *_, CardPending(seat, card, target) if target not in (None, seat):
            return say("prompt.card_on", who=seat, card=card, other=target)
    assert isinstance(state.step, CardPending)
    return say("prompt.card", who=state.step.seat, card=state.step.card)
