"""How long the referee waits for cards that may be played at any time."""

from companion.referee.options import UNTIL_OK, Options
from companion.rules.events import Moved, TurnPassed
from companion.rules.game import Game
from companion.rules.history import Entry
from companion.rules.situation import anyone_could_answer
from companion.rules.state import State
from companion.rules.steps import Advance, CardPending, FireballDue, MarbleRolled, Ready, Rolled, Theft


def wait_after(entry: Entry, options: Options, *, sure_of_verdict: bool) -> float:
    """In seconds. It rests on public knowledge alone, so that it gives no hand away."""
    game, state = entry.game, entry.state
    if isinstance(state.step, MarbleRolled):  # the camera can be wrong, so the table gets a moment to object
        return options.countdown if sure_of_verdict else 0
    if not anyone_could_answer(state):
        return 0
    match state.step:
        case Theft():
            return UNTIL_OK
        case CardPending() | FireballDue():
            return options.countdown
        case Rolled() | Advance():
            ends = [route.end for route in game.routes(state)]
            return options.countdown if not ends or game.board.dock in ends else 0
        case Ready() if state.previous is not None:
            # The end of a Move Back too: most cards were refused while it lasted.
            return options.after_turn if any(isinstance(e, TurnPassed | Moved) for e in entry.events) else 0
    return 0


def acts_unanswered(game: Game, state: State) -> bool:
    """Whether the step carries itself out once its wait is over."""
    step = state.step
    return isinstance(step, CardPending | Theft) or (isinstance(step, Rolled) and not game.routes(state))
