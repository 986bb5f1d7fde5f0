import ast
import re
from pathlib import Path
from typing import get_args

import pytest

import companion
from calibration import Problem
from companion.diagnostics import doctor
from companion.diagnostics.faults import Fault
from companion.referee.commands import Level, Reason, Seat
from companion.referee.undo import UndoWarning
from companion.referee.views.event_lines import news_key
from companion.rules.board import Kind
from companion.rules.cards import Card
from companion.rules.events import Event
from companion.rules.refusals import Rule
from companion.rules.state import Token, Variants
from companion.setup.wizard.page import WizardStage
from companion.storage.files import FileError
from companion.storage.home import Home
from companion.text import LANGUAGES, Catalogue, english_by_key, fields_of, say, system_language, texts_in
from companion.ui.lessons import PICTURES
from companion.vision.sighting import CameraState
from tests.support.phrases import wordings
from tests.support.stock import BOARD

ENGLISH, FRENCH = Catalogue("en"), Catalogue("fr")


def texts(language):
    return {(message.context, message.id): message for message in texts_in(language) if message.id}


@pytest.mark.parametrize("language", set(LANGUAGES) - {"en"})
def test_every_text_is_translated_with_the_same_blanks(language):
    def blanks(forms):
        return [fields_of(form) if form else None for form in ([forms] if isinstance(forms, str) else forms)]

    translated = texts(language)
    assert {key: blanks(text.string) for key, text in translated.items() if not text.fuzzy} == {
        key: blanks(text.id) for key, text in texts("en").items()
    }


def test_the_wording_of_every_error_is_among_the_texts():
    found = list(wordings())
    assert [ast.unparse(wording) for wording in found if isinstance(wording, ast.JoinedStr | ast.BinOp)] == []
    plain = {(None, wording.value) for wording in found if isinstance(wording, ast.Constant)}
    assert (len(plain) > 100, plain - texts("en").keys()) == (True, set())


def test_errors_are_explained_in_french(home):
    (home / "settings.yaml").write_text("format: 1\nsond: {}")
    assert FRENCH.explain(Home(home).first_fault().problem).replace("\u00a0", " ") == (
        "ligne 2 : sond : clé inconnue : vouliez-vous dire sound ?"
    )
    assert "n'est pas une caméra" in FRENCH(doctor.try_camera("absent/film.mp4").advice)
    with pytest.raises(FileError) as absent:
        Home(home).read_any(home / "absent")
    assert "n'existe pas" in FRENCH.explain(absent.value)


def test_every_key_that_the_code_can_ask_for_exists():
    sections = "|".join({key.split(".")[0] for key in english_by_key() if "." in key})
    source = "".join(path.read_text("utf-8") for path in Path(companion.__file__).parent.rglob("*.py"))
    wanted = set(re.findall(rf'"((?:{sections})\.(?!yaml|jpg|json|zip)\w+)"', source))
    assert len(wanted) > 40
    wanted -= {
        "screen.map_turn",
        "screen.rotation",
        "screen.drawn_map",
        "screen.large_text",
    }  # keys of the settings
    wanted |= {f"problem.{name}" for name in (*Problem, "dark", "glare", "blurred")}
    wanted |= {f"{section}.{stage}" for section in ("title_of", "help") for stage in WizardStage}
    wanted |= {news_key(event) for event in get_args(Event)}
    wanted |= {f"guide.{lesson}" for lesson in PICTURES} | {
        f"variant.{name}_line" for name in Variants.__struct_fields__
    }
    wanted |= {f"reason.{card.rstrip('_123456')}" for card in Card}
    for section, names in {
        "rule": Rule,
        "card": Card,
        "effect": Card,
        "camera_state": CameraState,
        "fault": Fault,
        "refused": Reason,
        "undo_warning": UndoWarning,
        "token": Token,
    }.items():
        wanted |= {f"{section}.{name}" for name in names}
    assert wanted - set(english_by_key()) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_place_has_a_name_of_its_own(language):
    names = [Catalogue(language).place(place) for place in BOARD.places]
    assert len(set(names)) == len(names)
    assert all(name[0].isupper() for name in names)


def test_counts_choose_their_wording():
    assert [FRENCH(say("editor.doubts", count=count)) for count in (1, 2)] == [
        "Vérifier 1 doute",
        "Vérifier 2 doutes",
    ]


def test_numbers_are_written_as_the_language_does():
    assert [words(say("value.delays", number=1.5))[:3] for words in (ENGLISH, FRENCH)] == ["1.5", "1,5"]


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


@pytest.mark.parametrize(("name", "catalogue"), [("en", ENGLISH), ("fr", FRENCH)])
def test_no_instruction_rests_on_the_name_of_a_place_or_on_the_compass(name, catalogue):
    """The board prints neither. A player's text can neither be given a place, nor spell a trail out."""
    trails = {
        place.rpartition("_")[0]
        for place in BOARD.places
        if BOARD.kind(place) is Kind.TRAIL and place[-1].isdigit()
    }
    names = [
        catalogue(f"place.{place}") for place in (*trails, "witchlord_step", "vulkar_point", "viper_landing")
    ]
    forbidden = re.compile(
        rf"\{{(place|places|marbles?|piece)\}}|\b({'|'.join(names)}|north|south|east|west|nord|sud|ouest)\b"
    )
    forms = {
        key: str(text.string if catalogue is FRENCH else text.id)
        for (key, _), text in texts(name).items()
        if key and not key.startswith("place.")
    }
    assert (len(forms) > 500, [key for key, form in forms.items() if forbidden.search(form)]) == (True, [])


def test_french_words_suit_any_player():
    gendered = re.compile(
        r"(?<!de )\{(who|other|seats|pawns)\}\s*(:|,|est|a été)\s*(touché|couché|tombé|parti)\b"
        "|Celui qui|aventurier"
    )
    assert [key for (key, _), text in texts("fr").items() if key and gendered.search(str(text.string))] == []


def test_two_players_of_one_name_are_told_apart():
    seats = [
        Seat("red", "Sam"),
        Seat("blue", "sam"),
        Seat("pink", "Rouge"),
        Seat("orange", rival=Level.EXPERT),
    ]
    assert FRENCH.names(seats) == ["Sam\u00a0rouge", "sam\u00a0bleu", "Rouge", "Naja"]
