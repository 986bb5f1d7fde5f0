"""A link belongs to a person, and never shows the cards of another."""

import errno
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.referee.commands import Level, Reseat, Seat
from companion.storage import links_file
from companion.storage.links_file import FORMAT, PlayerLink, Presence, load_links
from companion.ui.web.seating import reseated
from tests.support.party import Party

RED, BLUE = Seat("red"), Seat("blue")
LEA, SAM = Seat("red", "Léa"), Seat("blue", "Sam")


def joined(home, *seats):
    """A party at which every player has opened their link."""
    party = Party(home, seats=seats)
    assert seats_shown(party) == list(range(len(seats)))
    return closing(party)


def seats_shown(party):
    return [party.join(link).seat() for link in party.links]


def test_players_with_no_names_see_no_hand_until_the_table_says_who_sits_where(home):
    with joined(home, RED, BLUE) as party:
        phones, open_page = party.app.phones, party.join(party.links[0])
        assert open_page.seat() == 0
        party.new_game(RED, BLUE)
        assert (open_page.seat(), seats_shown(party)) == (None, [None, None])
        was_red, was_blue = phones.unsure()
        phones.settle(was_red, 1)
        phones.settle(was_blue, 1)  # which is taken
        assert (seats_shown(party), phones.free_seats()) == ([1, None], [0])
        phones.settle(was_blue, 0)
        party.restart()
        assert (seats_shown(party), party.app.phones.unsure()) == ([1, 0], ())


def test_a_link_follows_its_owners_name_to_any_pawn_and_waits_while_they_sit_out(home):
    with joined(home, LEA, SAM) as party:
        party.restart()
        party.new_game(Seat("red", "sam"), Seat("blue", "Lea"))
        assert seats_shown(party) == [1, 0]
        party.new_game(Seat("pink", "Tom"), Seat("red", "Sam"))
        assert (seats_shown(party), party.app.phones.unsure()) == ([None, 1], ())
        party.new_game(LEA, SAM)
        assert seats_shown(party) == [0, 1]


def test_two_players_of_one_name_are_asked_about(home):
    with joined(home, Seat("red", "Sam"), SAM) as party:
        party.new_game(SAM, Seat("red", "Sam"))
        assert (seats_shown(party), len(party.app.phones.unsure())) == ([None, None], 2)


def test_a_corrected_name_costs_one_answer_and_is_kept_for_the_next_game(home):
    with joined(home, LEA, Seat("blue", "Sma")) as party:
        party.do(Reseat(1, None, "Sam"))
        assert seats_shown(party) == [0, None]
        party.app.phones.settle(*party.app.phones.unsure(), 1)
        party.restart()
        assert party.app.files.players == (LEA, SAM)
        party.new_game(*party.app.files.players)
        assert seats_shown(party) == [0, 1]


def test_a_nameless_seat_that_is_handed_to_another_person_leaves_its_phone(home):
    with joined(home, RED, BLUE) as party:
        party.do(Reseat(1, None))
        assert seats_shown(party) == [0, None]
        party.app.phones.settle(*party.app.phones.unsure(), None)
        assert (seats_shown(party), party.app.phones.unsure()) == ([0, None], ())
        assert party.join(party.app.phones.invitation().links[1]).seat() == 1


@pytest.mark.parametrize(("name", "shown"), [("Sam", 1), ("", None)])
def test_a_seat_lent_to_a_rival_gives_its_phone_back_to_a_player_who_is_known(home, name, shown):
    with joined(home, LEA, Seat("blue", name)) as party:
        party.do(Reseat(1, Level.GENTLE, name))
        assert party.join(party.links[1]).next("Standby")["text"].startswith("A rival is playing for you")
        party.do(Reseat(1, None, name))
        assert (seats_shown(party), len(party.app.phones.unsure())) == ([0, shown], shown is None)


def test_whatever_the_players_become_no_link_opens_the_seat_of_another_name():
    rng = Random(1)
    for _ in range(2000):
        before, after = (
            [
                Seat(pawn, rng.choice(["", "", "Léa", "Sam", "Tom"]), rng.choice([None, None, Level.GENTLE]))
                for pawn in rng.sample("abcd", 3)
            ]
            for _ in range(2)
        )
        links = [PlayerLink(seat, seat.pawn, True, rng.choice(list(Presence))) for seat in before]
        seated = [link for link in reseated(links, after, ()) if link.presence is Presence.SEATED]
        names = {seat.pawn: seat.name for seat in before}
        assert all(link.seat in after and link.seat.name == names[link.key] != "" for link in seated)
        assert len({link.seat for link in seated}) == len(seated)


@pytest.mark.parametrize("room_is_made", [False, True])
def test_a_phone_dropped_while_the_disk_is_full_stays_dropped(home, monkeypatch, room_is_made):
    def write_to_a_full_disk(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    with joined(home, LEA, SAM) as party:
        monkeypatch.setattr(links_file, "write_atomically", write_to_a_full_disk)
        party.app.phones.renew(0)
        if room_is_made:
            monkeypatch.undo()
        party.restart()
        party.app.phones.switch(True)
        assert party.join(party.links[0]).next("Bye", "Show")["type"] == "Bye"
        assert party.join(party.links[1]).next("Bye", "Show")["type"] == ("Show" if room_is_made else "Bye")


def test_a_closed_page_no_longer_counts_as_connected(party):
    page, phones = party.join(party.links[1]), party.app.phones
    page.next("Show")
    assert phones.connected() == {1}
    page.close()
    party.until(lambda: not phones.connected())
    assert phones.claimed() == {1}


@pytest.mark.parametrize(
    ("folder", "links"),
    [
        ("format_1", [("Léa", True, "seated"), ("Sam", False, "seated")]),
        ("format_2", [("Léa", True, "seated"), ("", True, "unsure"), ("", False, "seated")]),
    ],
)
def test_the_file_of_each_release_opens(folder, links):
    stored = load_links(Path(__file__).parents[1] / "storage" / folder)
    assert (stored.format, stored.on) == (FORMAT, True)
    assert [(link.seat.name, link.claimed, link.presence) for link in stored.links] == links
