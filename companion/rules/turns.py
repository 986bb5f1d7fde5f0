"""Rolling the die, and passing the turn on."""

from companion.rules.draft import Draft
from companion.rules.events import Declared, DiceRolled, DieRolled, StoodUp, TurnPassed
from companion.rules.situation import roller, way_of_roll
from companion.rules.steps import Opening, Ready, RollDue, Rolled, Way


def roll(draft: Draft, given: int | None) -> None:
    state, step = draft.state, draft.state.step
    pips = given or _throw(draft)
    if isinstance(step, Opening):
        draft.tell(DieRolled(roller(state), pips))
        _compare_opening_rolls(draft, step.contenders, (*step.rolls, pips))
        return
    way = way_of_roll(draft.board, state)
    assert way
    if way is Way.CAVE or not state.variants.two_dice:
        draft.tell(DieRolled(state.active, pips))
        draft.swap(Rolled(way, pips, isinstance(step, RollDue) and step.on_entering))
    elif isinstance(step, RollDue) and step.first:
        _show_both(draft, step.first, pips)
    elif given:  # the box has one die, which is thrown twice
        draft.tell(DieRolled(state.active, pips))
        draft.swap(RollDue(way, first=pips))
    else:
        _show_both(draft, pips, _throw(draft))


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
        playing = draft.state.playing
        _pass_turn(draft, next((other for other in playing if other > seat), playing[0]))


def _throw(draft: Draft) -> int:
    face, dice = draft.state.dice.below(6)
    draft.change(dice=dice)
    return face + 1


def _show_both(draft: Draft, pips: int, second: int) -> None:
    draft.tell(DiceRolled(draft.state.active, pips, second))
    draft.swap(Rolled(Way.TRAIL, pips, second=second))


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
