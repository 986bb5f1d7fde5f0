"""Every screen, reached as a player would. `python -m tests.tools.gallery FOLDER` saves their pictures."""

import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.diagnostics.faults import Fault
from companion.referee.commands import Confirm, Level, Resume, Seat, Source
from companion.rules.actions import Move
from companion.rules.cards import Card
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.rules.state import Player, Token, Variants
from companion.rules.steps import FireballDue
from companion.simulation.demo import demo_room
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.text import say
from companion.ui.lessons import PICTURES, SET_UP
from hardware.buttons import Key
from tests.support.household import Household
from tests.support.saved_games import played, store
from tests.support.stock import GAME, LAYOUT, position

SEATS = (Seat("red"), Seat("blue"), Seat("orange"), Seat("pink"))
SIZES = ((800, 480), (1280, 720))
HAND = (Card.REROLL, Card.TAKE_CARD, Card.MOVE_BACK_2, Card.FAKE_JEWEL)


class Tour:
    """Iterating shows each screen in turn, and yields its name."""

    def __init__(self, folder, language, size, seats=SEATS):
        self.family = Household(folder, demo_room(LAYOUT), power_off=lambda: None).calibrated()
        self.family.table.set_up({"red": "start", "blue": "start", "orange": "start"})
        self.driver, self.seats = self.family.open(language, size), seats
        self.words, self.referee = self.driver.app.context.words, self.family.referee
        self.family.camera.check_for_a_hang = lambda: None  # the tour lets time pass with no frames

    def __iter__(self):
        for part in (
            self._before,
            self._turns,
            self._cards,
            self._fireball,
            self._rivals,
            self._large_text,
            self._mending,
            self._pages,
            self._end,
        ):
            for name in part():
                self.driver.settle()
                yield name

    def tap(self, *keys):
        for key in keys:
            self.family.clock.sleep(0.6)
            self.driver.tap(self.words(key))
        return self

    def wait(self, seconds):
        self.family.clock.sleep(seconds)
        self.driver.settle()

    def sit(self, *players, **fields):
        from companion.ui.kivy.toolkit.context import Goto

        state = position(*players, turn=12, previous=3, **fields)
        self.family.table.set_up(
            {seat.pawn: player.place for seat, player in zip(self.seats, state.players, strict=True)}
        )
        for seat, player in zip(self.seats, state.players, strict=True):
            self.family.table.let_go(seat.pawn, self.family.table.pieces[seat.pawn].at, lying=player.lying)
        if not state.jewel.with_idol:
            self.family.table.let_go("jewel", (-60, 240))
        self.referee.submit(
            Source.APPLICATION, None, Resume(self.seats, History.dealt(GAME, Outcome(state, ())))
        )
        self.driver.app.go(Goto.GAME)
        self.family.step(12)
        return self

    def settle_table(self):
        while self.family.table.busy:
            self.family.step()
        self.family.step(8)

    def _before(self):
        from companion.ui.kivy.game.lesson_screen import LessonScreen

        self.family.step(8)
        self.tap("pawn.red", "pawn.blue", "pawn.pink")
        yield "start"
        self.tap("button.name").driver.type("zoé")
        yield "name"
        self.tap("button.ok", "button.rival")
        yield "rivals"
        self.tap(
            "rival.expert.name",
            "pawn.orange",
            "screen.young",
            "button.variants",
            "variant.two_dice",
            "variant.teams",
        )
        yield "variants"
        self.tap("button.close")
        yield "start_with_a_rival"
        self.tap("button.guided")
        for lesson in (*SET_UP, "goal"):
            yield f"lesson_{lesson}"
            self.tap("button.understood")
        yield "opening"
        for lesson in list(PICTURES)[len(SET_UP) + 1 :]:
            self.driver.app._show(LessonScreen(self.driver.app.context, lesson))
            yield f"lesson_{lesson}"
        self.tap("button.understood", "button.menu", "button.new_game", "button.start")
        yield "abandon"
        self.tap("button.carry_on")

    def _rivals(self):
        people, variants = self.seats, Variants(teams=True, two_dice=True)
        self.seats = (
            replace(people[0], rival=Level.CLEVER),
            people[1],
            *(replace(s, rival=Level.GENTLE) for s in people[2:]),
        )
        self.sit("thunder_3", "beach_4", "gully_3", "start", rolls=[2, 4], variants=variants)
        yield "rival_rolls"
        self.wait(2)
        yield "rival_thinks"
        self.wait(2)
        yield "rival_goes"
        self.sit("start", "thunder_9", "gully_3", "start", agenda=(FireballDue(0),)).wait(2)
        yield "rival_aims"
        self.tap("button.menu", "button.players", "button.drop")
        yield "players"
        self.tap("button.sure_drop", "button.close")
        self.seats = people
        self.sit(Player("viper_3", hand=HAND[:2]), "chasm_1", "gully_3", "start", rolls=[4], holder=0).tap(
            "button.roll"
        )
        self.driver.hold(0)
        self.tap("button.advice")
        yield "advice_asked"
        self.driver.key(0)

    def _large_text(self):
        self.family.app.change_setting("screen.large_text", True)
        for part in (self._turns, self._fireball):
            yield from (f"large_{name}" for name in part())
        self.sit(Player("start", hand=HAND), "start", "start", "start").driver.hold(0)
        yield "large_hand"
        self.driver.key(0).app.context.host.change_setting("screen.large_text", False)

    def _turns(self):
        rich = Player("beach_4", hand=HAND[:3], token=Token.HELD, extra_turns=2)
        self.sit(
            Player("thunder_13", hand=HAND[:1]),
            rich,
            Player("pit_d", lying=True),
            "cave_3",
            holder=1,
            rolls=[6],
        )
        yield "roll"
        self.tap("button.roll").wait(1)
        yield "move"
        self.family.table.carry("red", LAYOUT.by_id["thunder_4"].mm)
        self.settle_table()
        yield "refused"
        self.tap("button.why")
        yield "why"
        self.tap("button.close").family.table.carry("red", LAYOUT.by_id["beach_5"].mm)
        self.settle_table()
        self.wait(2)
        yield "theft"
        self.tap("button.let_go").wait(0.8)
        yield "stolen"
        self.sit("road_fork", "start", "start", "chute_4", rolls=[6], double=True).tap("button.roll").wait(1)
        yield "many_ends"
        self.sit("cave_2", "start", "start", "start")
        yield "cave"

    def _cards(self):
        others = [Player(place, hand=HAND[:2]) for place in ("viper_3", "start")]
        self.sit("thunder_3", Player("beach_4", hand=HAND), *others, rolls=[1]).tap("button.roll").wait(0.7)
        yield "a_one"
        self.driver.hold(1)
        yield "hand"
        self.tap("card.take_card")
        yield "target"
        self.tap("button.my_cards", "card.reroll", "armed.could_rob_me")
        yield "arming"
        self.tap("button.my_cards")
        yield "armed"
        self.driver.key(1)
        self.sit(
            Player("thunder_3", hand=(Card.DOUBLE,)), Player("beach_4", hand=HAND), *others, rolls=[3, 4]
        )
        self.family.app.change_setting("delays.countdown", 5)
        self.driver.hold(0)
        self.tap("button.play").driver.key(0)
        yield "countdown"
        self.driver.hold(1).key(1)
        yield "covered"
        self.family.app.change_setting("delays.countdown", "auto")
        self.sit("thunder_3", Player("beach_4", hand=HAND), *others, rolls=[3, 4]).tap("button.roll").wait(1)
        self.family.table.carry("red", LAYOUT.by_id["thunder_6"].mm)
        self.settle_table()
        self.driver.key(Key.ROLL)
        yield "tumbling"
        self.sit("thunder_3", Player("beach_4", hand=HAND[:1]), *others, rolls=[3]).tap("button.roll").wait(1)
        self.family.table.carry("red", LAYOUT.by_id["thunder_6"].mm)
        self.settle_table()
        self.driver.hold(1).tap(self.words("card.reroll"))
        yield "too_late"
        self.tap("button.too_late")
        yield "claim"
        self.driver.key(1)
        yield from self._young()
        for first in range(0, len(Card), 4):
            self.sit(
                "start",
                Player("start", hand=tuple(Card)[first : first + 4], token=Token.HELD),
                "start",
                "start",
            )
            self.driver.hold(1)
            yield f"cards_{first // 4}"
            self.driver.key(1)
        for key in ("play.open_hands", "play.real_die"):
            self.family.app.change_setting(key, True)
        self.sit(
            Player("start", hand=HAND, token=Token.HELD), Player("beach_2", hand=HAND[1:]), *others, holder=0
        )
        yield "open_hands_real_die"
        for key in ("play.open_hands", "play.real_die"):
            self.family.app.change_setting(key, False)

    def _young(self):
        people, self.seats = self.seats, (replace(self.seats[0], young=True), *self.seats[1:])
        child = Player("thunder_9", hand=(Card.DOUBLE, Card.TALISMAN))
        self.sit(child, "start", "start", "start", rolls=[3])
        yield "young_rolls"
        self.driver.hold(0)
        yield "young_reminded"
        self.driver.key(0)
        self.tap("button.roll").wait(1)
        yield "young_moves"
        self.sit(child, "start", "start", "start", active=1, rolls=[1]).tap("button.roll").wait(1)
        yield "young_asked"
        self.seats = people

    def _fireball(self):
        table, lane = self.family.table, next(lane for lane in GAME.board.lanes if "thunder_7" in lane.places)
        self.sit("witchlord_3", "thunder_9", "chute_9", "bridge_1", rolls=[1], holder=1).tap(
            "button.roll"
        ).wait(0.5)
        yield "fireball"
        self.wait(2)
        yield "advice"
        for _ in range(12):  # until a roll passes close enough to be asked about
            self.sit("witchlord_3", "thunder_9", "chute_9", "bridge_1", rolls=[1], holder=1)
            table.carry(
                "blue",
                [mm + shift for mm, shift in zip(LAYOUT.by_id["thunder_9"].mm, (0, 7, 0), strict=True)],
            )
            self.settle_table()
            self.tap("button.roll")
            table.roll(lane.marble, lane.places[:6])
            self.settle_table()
            if self.family.view.replay and self.family.view.replay.doubtful:
                break
        self.wait(0.9)
        yield "replay"
        if not self.family.view.choices[1].selected:
            self.driver.tap(self.words(say("button.player", who=1)), nth=0)
        self.tap("button.ok").wait(4)
        yield "tidy"
        self.tap("button.see_again").wait(2)
        yield "see_again"
        self.tap("button.close")

    def _mending(self):
        self.sit("thunder_3", "beach_4", "gully_3", "start", rolls=[3])
        self.family.table.carry("blue", LAYOUT.by_id["blister_6"].mm)
        self.family.table.sweep_over("orange")
        self.settle_table()
        yield "out_of_step"
        self.sit("thunder_3", "beach_4", "gully_3", "start", rolls=[3]).tap("button.roll", "button.undo")
        yield "undo_warning"
        self.tap("button.no").family.table.carry("red", LAYOUT.by_id["thunder_6"].mm)
        self.settle_table()
        self.tap("button.undo")
        yield "undone"
        self.driver.app.context.choose(replace(self.family.view, revision=0), Move("thunder_6"))
        yield "stale_tap"
        self.wait(3)
        self.family.app.faults.note(Fault.CAMERA)
        yield "fault"
        self.tap("button.menu")
        yield "menu"
        self.family.app.faults.note(Fault.CAMERA, present=False)
        self.tap("button.correct", "button.give_jewel")
        yield "correct"
        self.family.app.change_setting("play.adult_code", "1234")
        self.tap("button.give_turn").driver.tap("1")
        yield "code"
        self.family.app.change_setting("play.adult_code", None)
        self.tap("button.close", "button.close", "button.menu")

    def _pages(self):
        from companion.ui.kivy.menu.rules_screen import TOPICS
        from companion.ui.kivy.setup.rescue_screen import RescueScreen

        self.tap("button.phones")
        yield "phones"
        self.tap("tab.spectators")
        yield "spectators"
        self.tap("phones.off", "button.menu", "button.settings")
        yield "settings"
        self.tap("tab.play")
        yield "settings_of_play"
        self.tap("button.close", "button.rules")
        for topic in TOPICS:
            self.tap(f"topic.{topic}")
            yield f"rules_{topic}"
        self.tap("button.close", "button.self_test").driver.key(Key.ROLL).key(2)
        yield "self_test"
        self.tap("test.touch")
        yield "corners"
        self.tap("button.close", "button.close", "button.check_board")
        yield "editor"
        self.tap("button.cards")
        yield "deck"
        self.tap("editor.whole_board", say("editor.doubts", count=16))
        yield "doubt"
        self.tap("button.no")
        yield "doubt_denied"
        self.tap("button.leave")
        yield from self._table_test()
        yield from self._wizard()
        (self.family.home.folder / "settings.yaml").write_text("format: 1\ndelay: 3")
        error = self.family.home.first_fault()
        self.driver.app._show(RescueScreen(error, True, self.driver.app.context.catalogue, print))
        yield "rescue"

    def _table_test(self):
        family = self.family
        family.table.set_up({"red": "start"})
        self.tap("button.table_test")
        family.step(8)
        family.table.set_up(dict(list(family.camera.table_test_page.task.pawns.items())[:2]))
        while task := family.step(8).camera.table_test_page.task:
            yield f"table_test_{task.topic}"
            family.table.set_up({"red": "start" if family.camera.table_test_page.done % 2 else "beach_2"})
            self.tap(
                "table_test.done" if family.step(8).camera.table_test_page.can_insist else "table_test.skip"
            )
        yield "table_test_troubles"
        self.tap("table_test.again")
        while family.step(8).camera.table_test_page.task:
            self.tap("table_test.skip")
        yield "table_test_verdict"
        self.tap("button.check_board").family.step()
        self.tap("button.leave")

    def _wizard(self):
        family = self.family
        family.table.set_up({})
        self.tap("button.calibrate")
        for page in ("pieces", "aim", "overlay", "pawns", "blind", "trial"):
            family.step(14)
            yield f"wizard_{page}"
            if page == "pawns":
                family.table.set_up(family.camera.wizard_page.pawns)
            self.tap("button.leave" if page == "trial" else "button.next")
        family.step()
        self.driver.settle()

    def _end(self):
        family = self.family
        store(family.home.folder, 0, played(None))  # so that the book has names, and records to break
        self.sit("start", "thunder_9", "start", "start", agenda=(FireballDue(0),))
        lane = next(lane for lane in GAME.board.lanes if "thunder_7" in lane.places)
        family.table.roll(lane.marble, lane.places)
        self.settle_table()
        family.tap(Confirm())
        family.step(4).clock.sleep(4)
        family.step(4)
        family.camera.thread.close()
        self.referee.step()
        for _ in Players(family.controls, Random(6), Tally()).play():
            family.clock.sleep(1)
            self.referee.step()
        self.driver.settle()
        family.app.games.video().result()  # which waits for the fireball to be kept
        self.wait(0.45)
        family.app.games.book.refresh().result()  # which waits for the titles
        self.wait(2)
        yield "end"
        self.tap("button.story")
        yield "story"
        self.tap("button.menu", "button.history")
        yield "history"
        self.tap("button.close", "button.games").family.app.games.book.refresh().result()
        yield "games"
        self.driver.tap(self.words("book.open"), nth=0)
        family.app.games.book.refresh().result()
        yield "past_game"
        self.tap("button.highlights")
        yield "highlights"
        self.tap("book.race", "book.later", "book.later").wait(0.3)
        yield "race"
        self.tap("book.delete")
        yield "delete_a_game"
        self.tap("book.leave_it", "button.close", "book.records")
        yield "records"
        self.tap("book.people")
        yield "people"
        self.driver.tap(self.driver.app.context.catalogue.names(self.seats)[0])
        yield "person"
        self.tap("book.merge")
        yield "merge"
        self.driver.tap("Zoé")
        yield "same_person"
        self.tap("book.leave_it", "button.close", "button.close", "button.new_game")
        yield "known_names"


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for language in ("en", "fr"):
        for size in SIZES:
            with TemporaryDirectory() as home:
                tour = Tour(Path(home), language, size)
                for name in tour:
                    tour.driver.screenshot(folder / f"{language}_{size[0]}_{name}.png")
                tour.driver.close()


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    main(Path(sys.argv[1]))
