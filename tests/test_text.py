import re
from pathlib import Path
from typing import get_args

import pytest

import companion
from calibration import Problem
from companion.referee.commands import Fault, Seat
from companion.referee.undo import UndoWarning
from companion.referee.views.event_log import news_key
from companion.rules.cards import Card
from companion.rules.events import Event
from companion.rules.refusals import Rule
from companion.rules.state import Token
from companion.setup.wizard.page import WizardStage
from companion.text import LANGUAGES, Catalogue, fields_of, say, system_language
from companion.vision.sighting import CameraState
from tests.stock import BOARD

ENGLISH, FRENCH = Catalogue("en"), Catalogue("fr")


def test_both_languages_have_the_same_keys_and_blanks():
    def shape(catalogue):
        return {key: fields_of(text) for key, text in catalogue.entries.items()}

    assert shape(ENGLISH) == shape(FRENCH)


def test_every_key_that_the_code_can_ask_for_exists():
    sections = "|".join({key.split(".")[0] for key in ENGLISH.entries if "." in key})
    source = "".join(path.read_text("utf-8") for path in Path(companion.__file__).parent.rglob("*.py"))
    wanted = set(re.findall(rf'"((?:{sections})\.(?!yaml|jpg|json|zip)\w+)"', source))
    assert len(wanted) > 40
    wanted -= {"screen.map_turn", "screen.rotation"}  # keys of the settings
    wanted |= {f"problem.{name}" for name in (*Problem, "dark", "glare", "blurred")}
    wanted |= {f"{section}.{stage}" for section in ("title_of", "help") for stage in WizardStage}
    wanted |= {news_key(event) for event in get_args(Event)}
    for section, names in {
        "rule": Rule,
        "card": Card,
        "effect": Card,
        "camera_state": CameraState,
        "fault": Fault,
        "crossing": UndoWarning,
        "token": Token,
    }.items():
        wanted |= {f"{section}.{name}" for name in names}
    assert wanted - set(ENGLISH.entries) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_place_has_a_name_of_its_own(language):
    names = [Catalogue(language).place(place) for place in BOARD.places]
    assert len(set(names)) == len(names)
    assert all(name[0].isupper() for name in names)


def test_counts_choose_their_wording():
    assert [FRENCH(say("editor.doubts", count=count)) for count in range(3)] == [
        "Plus aucun doute",
        "Vérifier 1 doute",
        "Vérifier 2 doutes",
    ]


def test_a_pawns_name_is_only_ever_text():
    assert ENGLISH(say("prompt.winner", who=0), ["{who.__class__}[b]"]) == "{who.__class__}[b] wins!"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("", "Rouge"),
        (" \t", "Rouge"),
        ("Zoe\u0301", "Zoé"),
        ("a\nb\x01\u202e", "a b"),
        ("x" * 200, "x" * 12),
        ("blue", "blue"),
    ],
)
def test_a_players_name_is_made_fit_to_show(name, shown):
    assert FRENCH.names([Seat("red", name)]) == [shown]


@pytest.mark.parametrize(("setting", "language"), [("fr_BE.UTF-8", "fr"), ("de_DE", "en"), ("C", "en")])
def test_the_language_follows_the_system(monkeypatch, setting, language):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == language
