"""A file that passes `vulkar check` can be played with."""

from itertools import combinations

import pytest
import yaml

from companion.data import DATA
from companion.referee.commands import Seat
from companion.rules.board import Kind
from companion.rules.routes import Walk
from companion.storage.config.players_file import PlayersFile, with_pawns
from companion.storage.home import Home
from tests.support.command_line import json_of, vulkar
from tests.support.stock import BOARD, position

SPACES = [place for place in BOARD.places if BOARD.kind(place) is Kind.TRAIL]


def board_file(home, *, links=(), without=None):
    content = Home(DATA).board().model_dump(mode="json", exclude_unset=True, exclude={without})
    content["links"] += [{"between": list(pair)} for pair in links]
    (home / "board.yaml").write_text(yaml.safe_dump(content, default_flow_style=None))
    return home / "board.yaml"


@pytest.mark.parametrize(
    "options",
    [
        (),
        pytest.param(("--seats", "expert,scripted"), marks=pytest.mark.exam),
    ],
)
def test_a_board_with_no_routes_can_be_played_on(home, options):
    assert vulkar("check", board_file(home, without="routes")).exit_code == 0
    figures = json_of("simulate", "--games", 1, *options)
    assert (figures["finished"], figures["fireballs"] > 0) == (1, True)


def test_a_board_with_too_many_paths_is_refused_by_a_stated_limit(home):
    result = vulkar("check", board_file(home, links=combinations(SPACES[:22], 2)))
    assert (result.exit_code, "over the limit of 500000 paths" in result.stderr) == (1, True)


def test_short_cuts_and_links_given_twice_are_no_tangle(home):
    board_file(home, links=[*BOARD.links, *zip(SPACES[::20], SPACES[4::20], strict=False)])
    assert Walk.of(Home(home).game().board, position("start"), 0, 24).routes()


def players_file(home, *pawns):
    lines = [f"  - {{pawn: {pawn}, name: P{number}}}" for number, pawn in enumerate(pawns)]
    (home / "players.yaml").write_text("\n".join(["format: 1", "players:", *lines]))
    return home / "players.yaml"


def test_a_pawn_is_known_in_any_letter_case_and_language(home):
    assert vulkar("check", players_file(home, "Red", "BLEU")).exit_code == 0
    seats = Home(home).remembered(PlayersFile).seats()
    assert seats == (Seat("red", "P0"), Seat("blue", "P1"))
    assert [seat.pawn for seat in with_pawns(seats, ["Blue", "rouge"])] == ["rouge", "Blue"]


@pytest.mark.parametrize(
    ("pawns", "problem"), [(("rde", "red"), "line 3: rde"), (("red", "Red"), "line 4: red")]
)
def test_check_names_a_wrong_pawn_and_its_player_gets_a_free_one(home, pawns, problem):
    assert f"{problem} is no free pawn" in vulkar("check", players_file(home, *pawns)).stderr
    seats = with_pawns(Home(home).remembered(PlayersFile).seats(), ["red", "blue", "pink"])
    assert ([seat.name for seat in seats], {seat.pawn for seat in seats}) == (["P0", "P1"], {"red", "blue"})


def test_a_fifth_player_is_refused(home):
    assert "at most 4" in vulkar("check", players_file(home, "red", "blue", "pink", "orange", "green")).stderr
