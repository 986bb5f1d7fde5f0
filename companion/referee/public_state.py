"""Rebuilding, from what the whole table knows, a state that the rules can be asked about."""

from companion.rules.chance import Stream
from companion.rules.state import Player, State
from companion.rules.view import View

BLANK_STREAM = Stream.seeded(0, "none")


def without_secrets(view: View) -> State:
    """Return the view as a state with no cards and no future rolls, for asking the rules about moves."""
    return State(
        players=tuple(Player(p.place, p.lying, (), p.token, p.extra_turns, p.gone) for p in view.players),
        agenda=view.agenda,
        deck=(),
        dice=BLANK_STREAM,
        shuffles=BLANK_STREAM,
        picks=BLANK_STREAM,
        active=view.active,
        turn=view.turn,
        jewel=view.jewel,
        double=view.double,
        move_backs=view.move_backs,
        previous=view.previous,
        queued=view.queued,
        trades=view.trades,
        variants=view.variants,
    )
