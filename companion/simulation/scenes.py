"""The demo's shortcuts: a game set up just before a fireball, a theft or the finish."""

from msgspec.structs import replace

from companion.referee.commands import Resume, Seat
from companion.rules.board import Kind
from companion.rules.game import Game, Outcome
from companion.rules.history import History
from companion.rules.state import Jewel
from companion.rules.steps import FireballDue, Rolled, Step, Way

ROLL = 4  # what the die shows in the scenes of the theft and the finish


def staged(game: Game, seats: tuple[Seat, ...], scene: str) -> Resume:
    """Set up a game at one of the scenes, with the first person to play. Other pawns wait on the start."""
    board, state = game.board, game.start(len(seats)).state
    hero = next((number for number, seat in enumerate(seats) if not seat.rival), 0)
    other = (hero + 1) % len(seats)
    home = [
        place for place in board.shortest_path(board.summit, board.dock) if board.kind(place) is Kind.TRAIL
    ]
    step: Step = Rolled(Way.TRAIL, ROLL)
    match scene:
        case "fireball":
            exposed = max(board.lanes, key=lambda lane: len(lane.places)).places if board.lanes else home
            places, holder, step = {other: exposed[len(exposed) // 3]}, other, FireballDue(hero)
        case "theft":
            places, holder = {hero: home[-8], other: home[-6]}, other
        case _:
            places, holder = {hero: home[-3], other: home[-9]}, hero
    players = tuple(
        replace(player, place=places.get(seat, board.start)) for seat, player in enumerate(state.players)
    )
    state = replace(state, players=players, agenda=(step,), active=hero, turn=1, jewel=Jewel(holder))
    return Resume(seats, History.dealt(game, Outcome(state, ())))
