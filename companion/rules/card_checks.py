"""When each card may be played and a token traded. A card that could do nothing is refused."""

from companion.rules.actions import Play
from companion.rules.board import PENALTY_KINDS, Board, Kind
from companion.rules.cards import AHEAD, BACK, HAND_LIMIT, Card
from companion.rules.refusals import Rule
from companion.rules.routes import Walk
from companion.rules.situation import is_before_a_roll
from companion.rules.state import State, Token
from companion.rules.steps import Advance, CardPending, FireballDue, Ready, RollDue, Rolled, Step, Theft, Way

# The cards that need nothing but the right moment, and the rule that they break at any other.
MOMENTS: dict[Card, tuple[tuple[type, ...], Rule]] = {
    Card.CANCEL: ((CardPending,), Rule.NOTHING_TO_CANCEL),
    Card.TALISMAN: ((FireballDue,), Rule.NO_FIREBALL_DUE),
    Card.REROLL: ((Rolled,), Rule.NO_ROLL_TO_VOID),
}
WAIT_THEIR_TURN = Card.TAKE_CARD, Card.EXTRA_TURN  # if another card is about to act


def check_play(board: Board, state: State, play: Play) -> Rule | None:
    seat, card, step = play.seat, play.card, state.step
    if seat not in range(len(state.players)):
        return Rule.UNKNOWN_PLAYER
    if card not in state.players[seat].hand:
        return Rule.NOT_IN_HAND
    if isinstance(step, CardPending) and card not in (Card.CANCEL, *WAIT_THEIR_TURN):
        return Rule.ONLY_CANCEL_NOW
    if card is Card.DOUBLE:
        return Rule.ONE_DOUBLE if state.double else None if is_before_a_roll(step) else Rule.BEFORE_A_ROLL
    if card is Card.FIREBALL:
        return None if _is_before_a_move(step) else Rule.FIREBALL_BETWEEN_MOVES
    if card in MOMENTS:
        moments, rule = MOMENTS[card]
        return None if isinstance(step, moments) else rule
    if card is Card.FAKE_JEWEL:
        return None if isinstance(step, Theft) and step.victim == seat else Rule.NOT_BEING_ROBBED
    if card is Card.TAKE_CARD:
        return check_take(state, seat, play.target)
    if card in AHEAD:
        return _check_ahead(board, state, AHEAD[card])
    if card in BACK:
        return _check_back(board, state, seat, BACK[card])
    return None


def check_trade(state: State, seat: int) -> Rule | None:
    if seat not in range(len(state.players)):
        return Rule.UNKNOWN_PLAYER
    player = state.players[seat]
    if player.token is not Token.HELD:
        return Rule.NO_TOKEN
    if len(player.hand) >= HAND_LIMIT:
        return Rule.HAND_FULL
    return Rule.NO_TRADE_WHILE_TAKING if seat in state.trades else None  # it has been offered already


def move_back_target(state: State) -> int | None:
    return state.active if state.turn_begun else state.previous


def check_retreat(board: Board, state: State, seat: int, count: int) -> Rule | None:
    """Whether this pawn could be moved back as things stand."""
    if state.players[seat].gone:
        return Rule.NO_EFFECT
    if _is_sheltered(board, state, seat):
        return Rule.BACK_SHELTERED
    return None if Walk.of(board, state, seat, count, back=True).routes() else Rule.NO_EFFECT


def check_take(state: State, seat: int, target: int | None) -> Rule | None:
    if target is None or target not in state.playing or not state.are_opposed(seat, target):
        return Rule.NEEDS_OPPONENT
    victim = state.players[target]
    if state.jewel.holder == target and victim.token is Token.HELD:
        return Rule.PROTECTED
    return None if victim.hand else Rule.NO_CARD_TO_TAKE


def _check_ahead(board: Board, state: State, count: int) -> Rule | None:
    if not is_before_a_roll(state.step):
        return Rule.BEFORE_A_ROLL
    if isinstance(state.step, RollDue) and state.step.on_entering:
        return Rule.CAVE_OF_THE_DIE
    player = state.players[state.active]
    if player.lying:
        return Rule.STAND_UP_FIRST
    if not board.neighbours[player.place]:
        return Rule.CAVE_HAS_NO_TRAIL
    return None if Walk.of(board, state, state.active, count).routes() else Rule.NO_EFFECT


def _check_back(board: Board, state: State, seat: int, count: int) -> Rule | None:
    target = move_back_target(state)
    if target is None or not state.are_opposed(seat, target):
        return Rule.BACK_AFTER_THEIR_TURN
    if isinstance(state.step, Ready):
        return check_retreat(board, state, target, count)
    # A card that has to wait is judged when its time comes, unless its fate is known already.
    may_walk = any(_leads_along_a_trail(step) for step in state.agenda)
    return Rule.BACK_SHELTERED if _is_sheltered(board, state, target) and not may_walk else None


def _is_sheltered(board: Board, state: State, seat: int) -> bool:
    return board.kind(state.players[seat].place) in PENALTY_KINDS | {Kind.CAVE}


def _leads_along_a_trail(step: Step) -> bool:
    return isinstance(step, Advance) or (isinstance(step, RollDue | Rolled) and step.way is Way.TRAIL)


def _is_before_a_move(step: Step) -> bool:
    """The roll on entering a cave is the end of a move."""
    return not step.on_entering if isinstance(step, RollDue | Rolled) else isinstance(step, Ready | Advance)
