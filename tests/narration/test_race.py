from itertools import islice, product

import pytest
from msgspec.structs import replace

from companion.narration.commentary import chances, stakes, standing
from companion.narration.race import Danger, NeededRoll, RaceStage, last_in, race_in
from companion.rules.actions import Roll
from companion.rules.state import PLAIN, Player, Variants
from companion.rules.steps import FACES, Ready, Rolled, Way
from companion.rules.view import view_of
from tests.support.stock import BOARD, GAME, position
from tests.support.telling import Told, random_game


def race_at(*players, **fields):
    return race_in(BOARD, view_of(position(*players, **fields)))


def test_the_chase_gives_the_way_to_the_dock_and_the_roll_that_each_pawn_needs():
    told = Told.at("dock_run_5", "dock_run_2", "viper_7", "start", holder=0)
    race = told.now.race
    assert [told.words(line, "fr").replace("\u00a0", " ") for line in (standing(race), *chances(race))] == [
        "Zoé est à 4 cases du port.",
        "Zoé peut gagner avec 4 ou plus !",
        "Sam peut voler le joyau avec 3 ou plus.",
        "Léa peut voler le joyau avec un 6.",
    ]
    assert told.words(stakes(race, 1, is_a_rival=False)) == "With 3 or more, you steal the jewel!"
    assert stakes(race, 3, is_a_rival=False) is None


def test_the_danger_rises_as_the_jewel_nears_the_dock():
    dangers = [
        race_at(place, holder=0).danger for place in BOARD.shortest_path(BOARD.summit, BOARD.dock)[:-1]
    ]
    assert (dangers == sorted(dangers), {race_at("chute_16").danger, *dangers}) == (True, set(Danger))


def test_a_bridge_a_pit_or_a_partnership_stops_a_chaser():
    assert race_at("viper_landing", "chasm_3", holder=0).catches == ()
    assert race_at("dock_run_2", Player("pit_f", lying=True), holder=0).catches == ()
    teams = race_at("viper_5", "viper_2", "viper_3", "start", holder=0, variants=Variants(teams=True))
    assert teams.catches == (NeededRoll(1, 3),)


def test_a_holder_in_a_cave_with_no_trail_is_caught_by_its_number():
    race = race_at("cave_4", "cave_1", holder=0)
    assert (race.to_go, race.catches) == (None, (NeededRoll(1, 4, exact=True),))


def test_a_dropped_jewel_is_raced_for():
    race = race_at("viper_1", "viper_8", dropped_on="viper_5")
    assert (race.stage, race.to_go, race.catches) == (
        RaceStage.SCRAMBLE,
        12,
        (NeededRoll(1, 3), NeededRoll(0, 4)),
    )


def test_whoever_is_farthest_from_the_jewel_is_last_and_its_holder_never_is():
    assert last_in(BOARD, view_of(position("start", "start", "beach_1"))) == {0, 1}
    assert last_in(BOARD, view_of(position("start", "viper_1", "beach_1", holder=0))) == {1}


def lowest_roll_by_the_rules(state):
    """Play out every roll and every move, and see which bring the jewel or the win."""
    seat, seconds = state.active, FACES if state.variants.two_dice else [None]
    for pips, second in sorted(product(FACES, seconds), key=lambda dice: dice[0] + (dice[1] or 0)):
        rolled = replace(state, agenda=(Rolled(Way.TRAIL, pips, second=second),))
        for route in GAME.routes(rolled):
            goal = (
                BOARD.dock if state.jewel.holder == seat else BOARD.summit if state.jewel.with_idol else None
            )
            if route.end == goal or {"theft", "pick_up"} & set(route.gains):
                return pips + (second or 0)
    return None


@pytest.mark.parametrize("variants", [PLAIN, Variants(two_dice=True), Variants(teams=True)])
def test_the_roll_on_show_is_the_lowest_that_the_rules_reward(variants):
    rolls = []
    for history in islice(random_game(5, variants=variants), 900):
        state = history.state
        if state.step == Ready() and not GAME.refusal(state, Roll()):
            race = race_in(BOARD, view_of(state))
            shown = [
                c.roll for c in (race.win, *race.catches) if c and c.seat == state.active and not c.exact
            ]
            rolls.append(lowest_roll_by_the_rules(state))
            assert (shown or [None]) == rolls[-1:]
    assert len(set(rolls)) > 3
