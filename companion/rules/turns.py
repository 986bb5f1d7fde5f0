"""Rolling the die, and passing the turn on."""

from companion.rules.draft import Draft
from companion.rules.events import Declared, DieRolled, StoodUp, TurnPassed
from companion.rules.situation import roller, way_of_roll
from companion.rules.steps import Opening, Ready, RollDue, Rolled, Way


def roll(draft: Draft, pips: int | None) -> None:
    state = draft.state
    if pips is None:
        face, dice = state.dice.below(6)
        draft.change(dice=dice)
        pips = face + 1
    draft.tell(DieRolled(roller(state), pips))
    if isinstance(state.step, Opening):
        _compare_opening_rolls(draft, state.step.contenders, (*state.step.rolls, pips))
    else:
        way = way_of_roll(draft.board, state)
        assert way
        draft.swap(Rolled(way, pips, isinstance(state.step, RollDue) and state.step.on_entering))


def declare(draft: Draft, way: Way) -> None:
    draft.swap(Ready(way))
    draft.tell(Declared(draft.state.active, way))


def stand_up(draft: Draft) -> None:
    draft.pop()
    draft.change_player(draft.state.active, lying=False)
    draft.tell(StoodUp(draft.state.active))


def end_turn(draft: Draft) -> None:
    seat = draft.state.active
    draft.change(previous=seat)
    if draft.state.players[seat].extra_turns:
        draft.owe_turns(seat, -1)
        _pass_turn(draft, seat, extra=True)
    else:
        _pass_turn(draft, (seat + 1) % len(draft.state.players))


def _pass_turn(draft: Draft, seat: int, *, extra: bool = False) -> None:
    draft.change(active=seat, turn=draft.state.turn + 1, agenda=(Ready(),))
    draft.tell(TurnPassed(seat, extra))


def _compare_opening_rolls(draft: Draft, contenders: tuple[int, ...], rolls: tuple[int, ...]) -> None:
    if len(rolls) < len(contenders):
        draft.swap(Opening(contenders, rolls))
        return
    best = tuple(seat for seat, pips in zip(contenders, rolls, strict=True) if pips == max(rolls))
    if len(best) > 1:
        draft.swap(Opening(best))
    else:
        _pass_turn(draft, best[0])
