import math

import pytest
import yaml

from companion.data import DATA
from companion.rules.cards import Card
from companion.setup.board_draft import BoardDraft
from companion.storage.home import Home
from companion.storage.yaml_file import FileError
from tests.stock import BOARD, LAYOUT, SHARED, needs_shared


def edited(home, name, old, new):
    text = (DATA / name).read_text("utf-8")
    assert old in text
    (home / name).write_text(text.replace(old, new), "utf-8")
    return Home(home)


@needs_shared
def test_the_board_is_the_surveys_with_its_doubts():
    survey = yaml.safe_load((SHARED / "board/survey.yaml").read_text())
    places = survey["places"] + [space for trail in survey["trails"].values() for space in trail["spaces"]]
    assert {s.id: (list(s.mm), s.shade) for s in LAYOUT.spots} == {
        p["id"]: (p["mm"], p.get("shade")) for p in places
    }
    assert {tuple(link["between"]) for link in survey["links"]} <= set(BOARD.links)
    doubted = {
        tuple(item.get("between") or [item["id"]]) for item in places + survey["links"] if "doubt" in item
    }
    assert set(BoardDraft(Home(DATA).board()).doubts()) == doubted


def test_an_owners_board_and_deck_replace_ours(home):
    edited(home, "deck.yaml", "double: 4", "double: 9")
    game = edited(home, "board.yaml", "[thunder_8, cave_2]", "[thunder_9, cave_2]").game()
    assert (game.deck[Card.DOUBLE], game.board.neighbours["cave_2"]) == (9, ["thunder_9"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_need_only_what_differs_however_they_were_saved(home, encoding):
    text = "# réglé\r\nformat: 1\r\npins: {roll: 26}\r\ndelays:\r\n  countdown: OK\r\n"
    (home / "settings.yaml").write_bytes(text.encode(encoding))
    settings = Home(home).settings()
    assert (settings.pins.pins().roll, settings.pins.ok, settings.delays.delays().countdown) == (
        26,
        5,
        math.inf,
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        ("settings.yaml", "format: 1", "format: 2", "has format 2"),
        ("settings.yaml", "format: 1", "", 'add the line "format: 1"'),
        ("settings.yaml", "ok: 5", "ok: 4", "pins: pin 4 is used more than once"),
        ("settings.yaml", "language:", "langage:", "langage: unknown key"),
        ("settings.yaml", "countdown: 3", "countdown: -3", "delays.countdown: give 0 to 60 seconds, or ok$"),
        ("settings.yaml", "[12, 13, 16, 17]", "[12, 13", r"line \d+"),
        ("deck.yaml", "double: 4", "triple: 4", "cards.triple"),
        ("deck.yaml", "double: 4", "cancel: 4", "line 17: cancel is given twice"),
        ("board.yaml", "[start, witchlord_1]", "[start, atlantis]", "unknown places: atlantis"),
        ("board.yaml", "- {between: [dock_run_8, dock]}", "", "no trail leads from the start to: dock"),
        ("board.yaml", "[254, 391, 28]", "[2540, 391, 28]", "off the board for: witchlord_2"),
        ("board.yaml", "number: 6", "number: 5", "six caves"),
        ("board.yaml", "rubble: viper_2, ", "", "rubble must name a trail space: pit_e"),
        ("board.yaml", "id: beach_2", "id: beach_1", "used twice: beach_1"),
        ("board.yaml", "pit: pit_a", "pit: start", "not a pit: start"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(home, name, old, new, problem):
    with pytest.raises(FileError, match=f"{name}: .*{problem}"):
        edited(home, name, old, new).game()


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "key: value"),
        (b"\x00\x81\xff", "not YAML"),
        (b"#" * 300_000, "limit"),
        (b"format: 1\ncards: {cancel: 3}", "needs at least 17"),
    ],
    ids=["empty", "binary", "huge", "small deck"],
)
def test_a_file_that_is_no_deck_is_refused(home, content, problem):
    (home / "deck.yaml").write_bytes(content)
    with pytest.raises(FileError, match=problem):
        Home(home).deck()


def test_an_unknown_missing_piece_is_named(home):
    (home / "equipment.yaml").write_text("format: 1\nmissing: [jewel, banana]")
    with pytest.raises(FileError, match="banana is not one of marble_south"):
        Home(home).equipment()
