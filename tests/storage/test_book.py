"""What the family book makes of the saved games."""

import datetime
import shutil
from itertools import pairwise

import pytest

from companion.app.games import trusted_date
from companion.book.deeds import Deeds, deeds_in
from companion.book.family import Book
from companion.book.listing import Listing, PlayTime
from companion.book.names import Renaming
from companion.book.race import legs_of
from companion.book.records import Record, records_broken_by
from companion.book.titles import FOR_ANYONE, REMARKABLE, Title, titles_for
from companion.referee.commands import Level, Resume, Seat
from companion.rules.actions import Proceed, Roll, Strike
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.rules.state import PLAIN, Variants
from companion.rules.steps import FireballDue
from companion.storage.games.archive import LONGEST_WAIT_S, Archive
from companion.storage.games.index import listings
from companion.text import LANGUAGES, Catalogue, say
from hardware.machine import Machine
from tests.support.command_line import json_of
from tests.support.saved_games import FAMILY, played, store
from tests.support.stock import GAME, ROOT, position

ZOE, PAPA, LEO = *FAMILY, Seat("pink", "Léo")


def game(number, seats, winners=(0,), **deeds):
    """The first seat did the deeds."""
    done = (Deeds(**deeds), *[Deeds()] * (len(seats) - 1)) if winners else ()
    return Listing(number, seats, 100, 40, PLAIN, PlayTime(), winners, done)


def test_one_marble_counts_the_opponents_that_it_felled_unless_it_is_undone():
    state = position("thunder_7", "thunder_8", "thunder_9", "start", agenda=(FireballDue(0),))
    history = History.dealt(GAME, Outcome(state, ()))
    history.push(Proceed())
    history.push(Strike((0, 1, 2, 3)))  # its own pawn, two opponents, and one on a safe place
    deeds = deeds_in(history)
    assert (deeds[0].best_shot, deeds[0].fireballs, [each.times_hit for each in deeds]) == (
        2,
        1,
        [1, 1, 1, 0],
    )
    history.undo()
    assert deeds_in(history) == (Deeds(),) * 4


def test_a_page_counts_games_wins_and_each_duel():
    games = [
        game(1, (ZOE, PAPA, LEO)),
        game(2, (Seat("green", "zoé"), PAPA, LEO), winners=(1,)),
        game(3, (ZOE, PAPA, LEO, Seat("orange", rival=Level.EXPERT)), winners=(2, 0)),
        game(4, (Seat("blue", "Zoé"), LEO), winners=()),
    ]
    book = Book(games)
    zoe = book.people["name:zoé"]
    assert (zoe.games, zoe.wins, zoe.seat.pawn) == (3, 2, "blue")
    assert [(duel.opponent.pawn, *duel[1:]) for duel in zoe.head_to_head()] == [
        ("blue", 2, 1),
        ("pink", 1, 0),
        ("orange", 1, 0),
    ]
    assert [seat.name for seat in book.known_names] == ["Zoé", "Léo", "Papa"]


def test_a_record_must_be_bettered_and_by_a_person():
    earlier = [
        game(1, (ZOE, PAPA), rounds=20, best_shot=2),
        game(2, (Seat("red", rival=Level.EXPERT), PAPA), rounds=5),
    ]
    assert records_broken_by(game(3, (LEO, ZOE), rounds=19, best_shot=2, thefts=1), earlier) == (
        say("record.quickest_win_broken", who=0, count=19),
    )
    assert records_broken_by(game(3, (LEO, ZOE), winners=(1,), rounds=3), earlier) == ()
    assert Book([*earlier, game(3, (LEO, ZOE), best_shot=2)]).records[Record.BEST_SHOT].game.id == 1


def test_a_corrected_name_is_free_for_someone_else_afterwards():
    games = [game(number, (Seat("red", "Sam"), Seat("blue"))) for number in (1, 2)]
    renamings = [Renaming(Seat("red", "sam"), "Samuel", 1), Renaming(Seat("blue"), "Papa", 2)]
    assert [[seat.name for seat in each.seats] for each in Book(games, renamings).games] == [
        ["Samuel", "Papa"],
        ["Sam", "Papa"],
    ]


@pytest.mark.parametrize("players", [2, 4])
def test_every_player_gets_a_title_of_their_own_for_what_they_did(players):
    deeds = deeds_in(played(None, players=players))
    titles = titles_for(deeds)
    assert len({title.deed for title in titles}) == players
    assert all(title.count == getattr(own, title.deed) > 0 for title, own in zip(titles, deeds, strict=True))
    assert titles_for([Deeds(thefts=1), Deeds(thefts=3, rounds=9), Deeds(rounds=2)])[1:] == (
        Title(1, "thefts", 3),
        Title(2, FOR_ANYONE, 2),
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_title_and_record_has_its_words(language):
    titles = [Title(0, deed, 2) for deed in (*REMARKABLE, FOR_ANYONE)]
    messages = [message for title in titles for message in (title.announcement, title.reason)]
    messages += [say(f"record.{name}{end}", who=0, count=2) for name in Record for end in ("", "_broken")]
    assert len({Catalogue(language)(message, ["Zoé"]) for message in messages}) == len(messages)


def test_each_leg_of_the_race_begins_where_the_last_ended():
    legs = legs_of(history := played(None))
    for before, leg in pairwise(legs):
        assert [path[0] for path in leg.paths] == [path[-1] for path in before.paths]
    assert legs[-1].paths[history.state.step.winner][-1] == GAME.board.dock


def test_games_gives_the_date_minutes_turns_and_variants(home):
    now, day, history = [0.0], datetime.date(2026, 7, 14), played(0, variants=Variants(two_dice=True))
    archive = Archive(home, clock=lambda: now[0], today=lambda: day)
    archive.keep(Resume(FAMILY, history))
    for seconds in (60, 10 * LONGEST_WAIT_S):  # the second is a meal
        now[0] += seconds
        history.push(Roll())
        archive.keep(Resume(FAMILY, history))
    later = Archive(home, clock=lambda: now[0])  # after a restart, with a clock that nobody has set
    resumed = later.unfinished().resume
    now[0] += 60
    resumed.history.push(Roll())
    later.keep(resumed)
    (listed,) = json_of("games")
    assert [listed[key] for key in ("date", "minutes", "turns", "variants")] == [
        "2026-07-14",
        7,
        1,
        ["two_dice"],
    ]


def test_games_of_earlier_releases_have_no_date_and_count_in_the_book(home):
    store(home, 3, played(None))
    for number in (1, 2):
        shutil.copy(ROOT / f"tests/storage/format_{number}/game.sqlite", home / f"games/{number}.sqlite")
    assert [(each["date"], each["minutes"], each["variants"]) for each in json_of("games")][:2] == [
        (None, None, []),
        (None, None, ["teams", "two_dice"]),
    ]
    book = Book(listings(home, with_deeds=True))
    assert ("rival:expert" in book.people, Record.QUICKEST_WIN in book.records) == (True, True)


def test_a_pis_date_is_trusted_only_once_the_network_has_set_it(tmp_path):
    def make(name, text=""):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)

    assert trusted_date(machine := Machine(tmp_path))
    make("proc/device-tree/model", "Raspberry Pi 5 Model B")
    assert trusted_date(machine) is None
    make("run/systemd/timesync/synchronized")
    assert trusted_date(machine)


def test_a_deleted_game_stays_deleted_and_no_older_one_comes_back_in_its_place(home):
    store(home, 1, played(9))
    archive, latest = Archive(home), Resume(FAMILY, played(None))
    archive.keep(latest)
    archive.delete(2)
    archive.keep(latest)
    archive.close()
    assert ([each.id for each in listings(home)], Archive(home).unfinished()) == ([1], None)
