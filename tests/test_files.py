import math
from operator import attrgetter

import pytest
import yaml

from companion.data import DATA
from companion.referee.commands import Seat
from companion.rules.cards import Card
from companion.setup.board_editor.draft import BoardDraft
from companion.storage.config.players_file import PlayersFile
from companion.storage.files import FileError
from companion.storage.home import Home
from tests.support.stock import BOARD, LAYOUT, SHARED, needs_shared


def edited(home, name, old, new):
    text = (DATA / name).read_text("utf-8")
    assert old in text
    (home / name).write_text(text.replace(old, new), "utf-8")
    return Home(home)


@needs_shared
def test_the_board_is_the_surveys_with_its_doubts():
    survey = yaml.safe_load((SHARED / "board/survey.yaml").read_text())
    places = survey["places"] + [space for trail in survey["trails"].values() for space in trail["spaces"]]
    assert {s.id: (list(s.mm), s.shade) for s in LAYOUT.places} == {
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
    assert (settings.pins.pins().roll, settings.pins.ok, settings.options().countdown) == (
        26,
        5,
        math.inf,
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        ("settings.yaml", "format: 1", "format: 2", "line 2: it has format 2, .* update vulkar"),
        ("settings.yaml", "format: 1", "", 'add the line "format: 1"'),
        ("settings.yaml", "ok: 5", "ok: 4", "line {line}: pins: roll and ok are both on pin 4: move one"),
        ("settings.yaml", "language:", "langage:", "line 4: langage: unknown key: did you mean language"),
        (
            "settings.yaml",
            "countdown: auto",
            "countdown: -3",
            "delays.countdown: give 0 to 60 seconds, auto or ok$",
        ),
        ("settings.yaml", "[12, 13, 16, 17]", "[12, 13", r"line \d+"),
        ("settings.yaml", "  ok: 5", "\tok: 5", "line {line}: .*spaces, not tabs"),
        ("settings.yaml", "roll: 4", "roll: GPIO40", "line {line}: pins.roll: give a BCM number"),
        ("settings.yaml", "muted: false", "muted: perhaps", "sound.muted: give yes or no"),
        ("settings.yaml", "adult_code: null", "adult_code: 12", "four digits"),
        ("settings.yaml", "volume: 70", "volume: on", "sound.volume: give a whole number"),
        ("settings.yaml", "volume: 70", "volume: 101", "sound.volume: give 100 or less"),
        ("settings.yaml", "countdown: auto", "countdown: yes", "delays.countdown: give 0 to 60 seconds"),
        ("settings.yaml", "roll: 4", "roll: on", "pins.roll: give a BCM number"),
        ("settings.yaml", "format: 1", "format: yes", 'write "format: 1"'),
        ("deck.yaml", "fireball: 4", "fireball: yes", "cards.fireball: give a whole number"),
        ("board.yaml", "[254, 391, 28]", "[254, on, 28]", "mm.1: give a number"),
        ("board.yaml", "[254, 391, 28]", "[254, 391, 28], radius_mm: 1, 5", "write a decimal with a point"),
        ("deck.yaml", "double: 4", "duble: 4", "line 17: cards.duble: .* did you mean double"),
        ("deck.yaml", "double: 4", "double:", "line 17: cards.double: give a whole number"),
        ("deck.yaml", "double: 4", "cancel: 4", "line 17: cancel is given twice"),
        (
            "board.yaml",
            "[start, witchlord_1]",
            "[start, wichlord_1]",
            r"line \d+: .* leads to wichlord_1, .* mean witchlord_1",
        ),
        ("board.yaml", "- {between: [dock_run_8, dock]}", "", "no trail leads from the start to: dock"),
        ("board.yaml", "[254, 391, 28]", "[2540, 391, 28]", "size_mm, and is not for: witchlord_2"),
        ("board.yaml", "number: 6", "number: 5", "six caves"),
        ("board.yaml", "rubble: viper_2, ", "", "rubble must name a trail space: pit_e"),
        ("board.yaml", "id: beach_2", "id: beach_1", "used twice: beach_1"),
        ("board.yaml", "id: beach_2", "id: " + "b" * 41, "id: give a name"),
        ("board.yaml", "pit: pit_a", "pit:", "line 11: trails.witchlord.pit: give a name"),
        ("board.yaml", "pit: pit_a", "pit: start", "kind is pit, not: start"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(home, name, old, new, problem):
    line = (DATA / name).read_text("utf-8").partition(old)[0].count("\n") + 1
    with pytest.raises(FileError, match=f"{name}: .*{problem.replace('{line}', str(line))}"):
        edited(home, name, old, new).game()


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "key: value"),
        (b"\x00\x81\xff", "not YAML"),
        (b"#" * 300_000, "limit"),
        (b"format: 1\ncards: {cancel: 3}", "needs at least 17"),
        (b"a: " + b"[" * 100_000, "limit of 12 levels"),
        (
            b"a0: &a0 [x, x]\n"
            + b"".join(b"a%d: &a%d [*a%d, *a%d]\n" % (n + 1, n + 1, n, n) for n in range(40)),
            "limit of 20000",
        ),
        (b"a: &a x\nb: [" + b"*a, " * 200 + b"]", "limit of 100 aliases"),
        (b"a: &a [*a]", "limit of 12 levels"),
    ],
    ids=["empty", "binary", "huge", "small deck", "deep", "laughs", "aliases", "loop"],
)
def test_a_file_that_is_no_deck_is_refused(home, content, problem):
    (home / "deck.yaml").write_bytes(content)
    with pytest.raises(FileError, match=problem):
        Home(home).deck()


def test_an_unknown_missing_piece_is_named(home):
    (home / "equipment.yaml").write_text("format: 1\nmissing: [jewel, banana]")
    with pytest.raises(FileError, match="line 2: missing: banana is no piece: choose from marble_south"):
        Home(home).equipment()


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        ("Language: Français", "language", "fr"),
        ("language : FR_be", "language", "fr"),
        ("DELAYS:\n  After-Turn: 0,5", "delays.after_turn", 0.5),
        ("delays: {countdown: 2.5, after_turn: 1}", "delays.countdown", 2.5),
        ("screen: {rotation: 90}", "screen.rotation", 90),
        ("sound: {muted: on}", "sound.muted", True),
        ("delays:\n  countdown: 5 s", "delays.countdown", 5),
        ("play: {real_die: OUI}", "play.real_die", True),
        ("sound:\n  speech\u00a0: non", "sound.speech", False),
        ("pins: {roll: GPIO26}", "pins.roll", 26),
        ("```yaml\npins:\n\troll: 26\n```", "pins.roll", 26),
        ("pins: {roll: 010}", "pins.roll", 10),
        ("play: {adult_code: 0042}", "play.adult_code", "0042"),
    ],
)
def test_settings_read_as_meant(home, typed, key, value):
    (home / "settings.yaml").write_text(f"format: 1\n{typed}\n", "utf-8")
    assert attrgetter(key)(Home(home).settings()) == value


def test_a_board_in_capitals_is_the_same_board(home):
    (home / "board.yaml").write_text((DATA / "board.yaml").read_text("utf-8").upper(), "utf-8")
    assert Home(home).game().board.plays_like(BOARD)


def test_saving_keeps_the_last_good_copy_and_sets_a_broken_file_aside(home):
    files, settings = Home(home), Home(home).settings()
    (home / "settings.yaml").write_text("format: 1  # mine\n")
    files.save(settings.model_copy(update={"language": "fr"}))
    assert (home / "settings.yaml").read_text() == "format: 1\nlanguage: fr\n"
    (home / "settings.yaml").write_text("format: [")
    files.save(settings)
    kept = [(home / f"settings.yaml.{suffix}").read_text() for suffix in ("bak", "damaged-1")]
    assert kept == ["format: 1  # mine\n", "format: ["]


def test_names_come_back_as_they_were_typed(home):
    seats = (Seat("red", "Oui"), Seat("Bleu Clair", "0,5"), Seat("pink", "null"), Seat("blue"))
    Home(home).save(PlayersFile.of(seats))
    assert Home(home).remembered(PlayersFile).seats() == seats
    (home / "players.yaml").write_bytes(bytes(40))
    assert Home(home).remembered(PlayersFile).seats() == seats
