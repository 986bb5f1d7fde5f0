"""Where a game stands, and the few ways in which it goes from one position to the next."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.referee.chances import Chance, open_chances, with_the_answer
from companion.referee.commands import Aim, Confirm, Reason, Seat
from companion.referee.cues import Cue, Moment, moments_of
from companion.referee.delays import delay_for, fair_moment
from companion.referee.mode import AwaitingMove, AwaitingRoll, Mode, rival_in
from companion.referee.options import Options
from companion.referee.pending import HeldAct, Objection, Pending
from companion.referee.rival_modes import with_rivals
from companion.referee.step_modes import mode_of_step
from companion.referee.table.call_log import CallLog
from companion.referee.table.fireball_hits import Verdict
from companion.referee.table.marble_routes import MarbleRoutes, lanes_in_play
from companion.referee.table.phase import Phase, RestoreCause
from companion.referee.undo import has_play_gone_on, standing_strike
from companion.rules.actions import (
    Action,
    Correction,
    Declare,
    Move,
    Overrule,
    Play,
    Proceed,
    Roll,
    StandUp,
    Strike,
    TradeToken,
)
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.refusals import Rule
from companion.rules.routes import Route
from companion.rules.situation import fireball_under_way, route_of
from companion.rules.state import State
from companion.rules.steps import MarbleRolled, Over, Tidy
from companion.text import say
from companion.vision.sighting import CameraState

Refusal = Reason | Rule | None
ALWAYS_SAID = Rule.PIECES_FIRST, Rule.TAP_THE_DIE


class Position:
    """A game's history, with what is pending at its latest entry. A `Match` decides when it changes."""

    def __init__(
        self,
        seats: tuple[Seat, ...],
        history: History,
        options: Options,
        marble_routes: MarbleRoutes,
        clock: Callable[[], float],
        revision: int,
    ) -> None:
        self.seats = seats
        self.history = history
        self.options = options
        self.marble_routes = marble_routes
        self.revision = revision
        self.pending = Pending(clock())
        self.phase = Phase(clock())
        self.calls = CallLog(seats)
        self.looked: dict[int, int] = {}  # how many actions stood when each seat last saw its cards
        self._clock = clock
        self._moments: list[Moment] = []
        self._routes: tuple[Entry | None, tuple[Route, ...]] = None, ()
        self._judged: tuple[Entry | None, Verdict] = None, Verdict()  # the latest fireball, before its strike

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def step_mode(self) -> Mode:
        """The mode that the rules' step calls for, ignoring pauses, questions and other interruptions."""
        if self._routes[0] is not self.history.latest:  # finding them is slow, and this is asked often
            self._routes = self.history.latest, self.game.routes(self.state)
        mode = mode_of_step(self.game.board, self.state, self._routes[1], self.pending, self.phase.findings)
        return with_rivals(mode, self.seats, self.state, self.pending.plan)

    @property
    def chances(self) -> tuple[Chance, ...]:
        """The steps that a card can still answer. A marble that is seen to move ends them all."""
        roll = self.phase.marble_roll
        has_moved = self.phase.marble_is_rolling or (roll and not roll.may_be_a_foreign_object)
        is_too_late = has_moved and fireball_under_way(self.state)
        return () if is_too_late else open_chances(self.history)

    @property
    def standing_verdict(self) -> Verdict | None:
        """The verdict that has been carried out, and that the players may change until the next roll."""
        if (number := standing_strike(self.history)) is None:
            return None
        return self._verdict_of(number)

    # Going forward

    def act(self, action: Action, *, seen: bool = False, hold: bool = False) -> Rule | None:
        """Carry out what a player did, or `hold` it while the others may still want to play a card."""
        before, plan = self.state, self.pending.plan
        if isinstance(action, Move) and (isinstance(plan, Route) or rival_in(self.step_mode)):
            if not isinstance(plan, Route) or action.end != plan.end:
                return Rule.NOT_ITS_CHOICE
            action = Move(plan.end, plan.gains)
        if isinstance(action, Roll | StandUp | Move | Overrule) and (hold or self._comes_too_soon(action)):
            if not (rule := self.game.refusal(before, action)):
                self.note(held=HeldAct(action, seen), objection=None)
            return rule
        rule = self.apply(action, seen=seen)
        if isinstance(action, Correction) and self.phase.camera_state is not CameraState.OFF:
            self.check_the_table_if_moved(before)
        return rule

    def apply(self, action: Action, *, seen: bool = False) -> Rule | None:
        """Ask the rules, and move on to the position that follows."""
        if rule := self.game.refusal(self.state, action):
            return rule
        before, pending = self.history.latest, self.pending
        self.calls.note_action(action, self.history, self.phase, seen=seen)
        self._moments += moments_of(before, self.history.push(action))
        self._leave()
        self.phase = self.phase.after_action(self.history, self._clock(), seen=seen)
        if isinstance(action, Strike):
            self._judged = before, replace(pending.verdict, hit=frozenset(action.seats))
        if isinstance(action, Play | TradeToken | Proceed) and MarbleRolled in map(type, self.state.agenda):
            self.note(verdict=pending.verdict)  # a card played in between does not wipe it
        if isinstance(action, TradeToken):  # which holds nothing up: someone may already be carrying a pawn
            self.note(plan=pending.plan, held=pending.held)
        if isinstance(action, Declare) or (isinstance(action, TradeToken) and pending.delay):
            self.note(delay=pending.delay)  # neither begins the turn
        else:
            self.start_the_delay()
        return None

    def answer(self, play: Play, chance: Chance) -> bool:
        """Play a card on an open chance. Return False if it can no longer be put in there."""
        if (actions := with_the_answer(self.history, chance, play)) is None:
            return False
        since = [entry.action for entry in self.history.entries[chance.actions + 1 : len(self.history) + 1]]
        if since:
            phase, verdict = self.phase, self.pending.verdict
            self.rewind(chance.actions)
            self.phase = phase  # nothing has moved on the table
            self.note(verdict=verdict)
        for action in actions:
            if isinstance(action, Proceed) and self.pending.delay and self.pending.delay.asked:
                break  # nobody who is asked by name is hurried
            heard = len(self._moments)
            self.apply(action)
            if action in since and not isinstance(action, Proceed):
                since.remove(action)
                del self._moments[heard:]  # it was announced the first time
        for unplayed in (action for action in since if isinstance(action, Play)):
            self.announce(
                Moment(Cue.CARD_STOPPED, say("news.handed_back", who=unplayed.seat, card=unplayed.card))
            )
        return True

    def roll_for_an_early_press(self) -> None:
        """Honour a press of Roll that came just before the last move was seen.

        It may have been the mover's, asking the camera to look, so the roller gets a moment too.
        """
        if isinstance(self.step_mode, AwaitingRoll) and not self.options.real_die:
            if self.options.after_turn is None:
                self.note(delay=fair_moment(self.state, self._clock()))
            self.act(Roll(), hold=True)

    def play_on(self) -> None:
        """Go on from here, now that the table matches the game."""
        pending = self.pending
        self._leave()
        self.note(undone=pending.undone, held=pending.held)
        self.phase = self.phase.restarted()
        self.start_the_delay()

    # Going back

    def rewind(self, actions: int, cause: RestoreCause | None = None) -> None:
        while len(self.history) > actions:
            self.history.undo()
        self.looked = {seat: min(actions, looked) for seat, looked in self.looked.items()}
        self._leave()
        self.phase = self.phase.restarted(cause)

    def undo_to(self, actions: int) -> None:
        """Go back so that only this many actions stand, and wait for the pieces to follow."""
        before, undone = self.history.entries[actions : actions + 2]
        for number in range(len(self.history), actions, -1):
            self.calls.note_undo(History(self.history.entries, number))
        is_a_verdict = isinstance(undone.action, Strike)  # whose pawns are put in place after the new one
        self.rewind(actions, None if is_a_verdict else RestoreCause.UNDO)
        self.note(undone=(before, undone))
        if is_a_verdict:
            self.note(verdict=replace(self._verdict_of(actions + 1), sure=False))
        self.announce(Moment(Cue.UNDO))

    def redo(self) -> None:
        if action := self.history.entries[len(self.history) + 1].action:
            self.calls.note_action(action, self.history, self.phase, seen=False)
        self.history.redo()
        self.check_the_table()

    def change_the_verdict(self, seat: int, *, hit: bool) -> Refusal:
        """Carry out the standing verdict again, with one pawn's fate changed."""
        number = standing_strike(self.history)
        if number is None or has_play_gone_on(self.history, number):
            return Reason.NOT_NOW
        old, spared = self._verdict_of(number), self.pending.spared
        new = old.marked(seat, hit=hit)
        self.rewind(number - 1)
        self.note(verdict=new)
        self.apply(Strike(tuple(sorted(new.hit))))
        self.note(spared=(spared | old.hit) - new.hit)
        return None

    def check_the_table(self, hit: frozenset[int] = frozenset()) -> None:
        """Make play wait until the pieces are seen to match this position."""
        self._leave()
        self.note(verdict=Verdict(hit))
        in_disorder_anyway = isinstance(self.state.step, MarbleRolled | Tidy | Over)
        self.phase = self.phase.restarted(None if in_disorder_anyway else RestoreCause.RESUME)

    def check_the_table_if_moved(self, before: State) -> None:
        if [(p.place, p.lying) for p in before.players] != [(p.place, p.lying) for p in self.state.players]:
            self.check_the_table(self.pending.verdict.hit)

    # Staying here

    def note(self, **changes: Any) -> None:
        """Change fields of `pending`, without leaving the position."""
        self.pending = replace(self.pending, **changes)

    def plan(self, choice: Move | Aim) -> Refusal:
        """Note a rival's choice, which a person is then asked to carry out."""
        if isinstance(choice, Aim):
            if choice.lane not in lanes_in_play(self.game, self.state, self.marble_routes):
                return Reason.NOT_NOW
            self.note(plan=choice.lane)
        elif rule := self.game.refusal(self.state, choice):
            return rule
        else:
            self.note(plan=route_of(self.game.board, self.state, choice))
        return None

    def start_the_delay(self) -> None:
        sure, routes = self.pending.verdict.sure, self.marble_routes
        self.note(delay=delay_for(self.history, self.seats, self.options, routes, self._clock(), sure=sure))

    def restart_the_countdown(self) -> None:
        """After an interruption, everyone gets the whole of a wait that they can see."""
        if delay := self.pending.delay:
            self.note(delay=delay.restarted(self._clock()))

    def object_to(self, attempt: object, refusal: Refusal, *, seen: bool = False) -> None:
        """Show the table a broken rule. A refused move stays on the screen until people tap another."""
        if not isinstance(refusal, Rule):
            return
        place = attempt.end if isinstance(attempt, Move | Overrule) else None
        if isinstance(attempt, Confirm) and isinstance(mode := self.step_mode, AwaitingMove):
            place = mode.guess
        standing = self.pending.objection
        if standing and standing.place and (seen or not place) and refusal not in ALWAYS_SAID:
            return
        objection = Objection(refusal, place, seen)
        if objection != self.pending.sounded and refusal is not Rule.WHICH_PATH:
            self.announce(Moment(Cue.REFUSAL))
        self.note(objection=objection, sounded=objection)

    def announce(self, moment: Moment) -> None:
        self._moments.append(moment)

    def take_moments(self) -> list[Moment]:
        moments, self._moments = self._moments, []
        return moments

    def outdate_views(self) -> None:
        """Make any choice that was made on an earlier view stale. The revision rises here alone."""
        self.revision += 1

    def _leave(self) -> None:
        self.outdate_views()
        self.pending = Pending(self._clock())

    def _comes_too_soon(self, action: Action) -> bool:
        if not (delay := self.pending.delay):
            return False
        if isinstance(action, Move | Overrule):  # a fixed countdown is only for the move that wins
            return not delay.is_shown or action.end == self.game.board.dock
        # A real die has already been thrown, so only a pause that the settings ask for holds it.
        return not (isinstance(action, Roll) and action.pips and self.options.after_turn is None)

    def _verdict_of(self, number: int) -> Verdict:
        """Return the verdict that this entry carried out, with its film unless the game was resumed since."""
        strike, (judged, verdict) = self.history.entries[number].action, self._judged
        assert isinstance(strike, Strike)
        is_known = judged is self.history.entries[number - 1] and verdict.hit == set(strike.seats)
        return verdict if is_known else Verdict(frozenset(strike.seats))
