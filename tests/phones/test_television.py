from contextlib import closing
from itertools import islice

import pytest

from companion.rules.actions import Move, Roll
from tests.support.audience import watch
from tests.support.browser import TELEVISION, UPRIGHT_TABLET
from tests.support.party import LONG_NAMES, Party


def test_the_television_shows_the_chase_and_a_phone_keeps_its_room_for_the_hand(party, open_page):
    party.set_up("dock_run_2", "dock_run_5", holder=1)
    television = open_page(party, party.spectators, "fr", TELEVISION).caught_up()
    television.shows("Sam est à 4 cases du port.").shows("Léa peut voler le joyau avec 3 ou plus.")
    assert television.tab.run("return document.getElementById('television').dataset.danger") == "3"
    assert television.flaws == []
    assert "du port" not in open_page(party, party.links[0], "fr").caught_up().text


def test_the_television_plays_the_summits_scene_and_gives_vul_kar_his_bubble(party, open_page):
    party.set_up("chute_15", "start", rolls=[2])
    television = open_page(party, party.spectators, size=TELEVISION).caught_up()
    party.do(Roll()).wait(3)
    party.do(Move("vulkar_point"))
    television.caught_up()
    scene, face = television.tab.run(
        """return [
          document.getElementById("tv-scene").innerText.trim(),
          document.querySelector("#tv-bubbles use").getAttribute("href"),
        ]"""
    )
    assert (scene, face, television.flaws) == (
        "Léa takes the jewel, and 3 more turns!",
        "#icon-idol_furious",
        [],
    )


@pytest.mark.exam
@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize("size", [TELEVISION, UPRIGHT_TABLET])
def test_nothing_is_clipped_when_a_character_speaks_in_french(home, open_page, size):
    with closing(Party(home)) as party:
        television = open_page(party, party.spectators, "fr", size)
        speaking = (seen for seen in watch(party, 1, LONG_NAMES) if seen.sounds.idols_line)
        assert [television.caught_up().flaws for _ in islice(speaking, 15)] == [[]] * 15
