import pytest

from companion.data import DATA
from companion.setup.board_editor.draft import BoardDraft
from companion.storage.config.board_file import UnplayableError
from companion.storage.home import Home
from tests.support.stock import BOARD

STOCK = Home(DATA).board()


@pytest.fixture
def draft():
    return BoardDraft(STOCK)


def test_an_untouched_board_is_saved_with_nothing_lost(draft, home):
    Home(home).save(draft.finished())
    saved = Home(home).board()
    assert saved.board().plays_like(BOARD)
    assert (saved.layout().places, BoardDraft(saved).doubts()) == (STOCK.layout().places, draft.doubts())


def test_the_file_that_is_replaced_is_kept(draft, home):
    (home / "board.yaml").write_text(
        notes := "# my notes\n" + (DATA / "board.yaml").read_text("utf-8"), "utf-8"
    )
    Home(home).save(draft.finished())
    assert (home / "board.yaml.bak").read_text("utf-8") == notes


def test_a_space_put_between_two_takes_their_link_and_their_pit(draft):
    assert draft.add("beach_4", (410, 70, 14), before="beach_5") == "beach_8"
    board = draft.finished().board()
    assert (board.shortest_path("beach_4", "beach_5"), board.places["beach_8"].pit) == (
        ("beach_8", "beach_5"),
        "pit_c",
    )


@pytest.mark.parametrize("place", [place.id for place in BOARD.places.values() if place.kind == "trail"][::5])
def test_the_trail_closes_over_a_removed_space(draft, place):
    draft.remove(place)
    assert set(draft.finished().board().places) == set(BOARD.places) - {place}


def test_rubble_moves_when_its_space_is_removed_or_the_pit_is_linked(draft):
    draft.remove("witchlord_4")
    draft.toggle_link("thunder_6", "pit_b")
    places = draft.finished().board().places
    assert (places["pit_a"].rubble, places["pit_b"].rubble) == ("witchlord_3", "thunder_6")


def test_renumbering_swaps_two_caves(draft):
    assert draft.next_number("cave_3") == "cave_4"
    board = draft.finished().board()
    assert (board.neighbours[board.caves[4]], board.neighbours[board.caves[3]]) == (["cave3_steps_3"], [])


@pytest.mark.parametrize(
    ("ends", "fault"), [(("dock_run_8", "dock"), "cut_off"), (("pit_a", "cave_1"), "no_rubble")]
)
def test_an_unplayable_board_is_not_finished(draft, ends, fault):
    draft.toggle_link(*ends)
    with pytest.raises(UnplayableError) as refused:
        draft.finished()
    assert refused.value.fault == fault
