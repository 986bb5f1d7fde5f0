import json
import subprocess
import sys

import cv2
import pytest
from click.testing import CliRunner
from PIL import ExifTags, Image

from companion.cli import main
from companion.data import DATA
from companion.simulation.rig import Rig, SimulatedClock
from hardware.mock.room import Room
from tests.stock import LAYOUT

TEACH = ["--teach", "teach.jpg", "--pawn", "red=witchlord_2", "--pawn", "bleu clair=witchlord_5"]


def vulkar(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def json_of(*arguments):
    result = vulkar(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def photo_folder(tmp_path_factory):
    folder, clock = tmp_path_factory.mktemp("photos"), SimulatedClock()
    rig = Rig(LAYOUT, Room.random(LAYOUT, 2, max_turn_deg=180), clock, clock.sleep)
    shots = {"setup": {}, "teach": {"red": "witchlord_2", "blue": "witchlord_5"}, "game": {"red": "cave_3"}}
    for name, pawns in shots.items():
        rig.table.set_up(pawns)
        cv2.imwrite(str(folder / f"{name}.jpg"), rig.camera.capture().full())
    picture = cv2.imread(str(folder / "setup.jpg"))
    for name, spoilt in {
        "blank": 0 * picture,
        "tiny": picture[::20, ::20],
        "half": picture[:, :1100],
    }.items():
        cv2.imwrite(str(folder / f"{name}.jpg"), spoilt)
    cv2.imwrite(str(folder / "mirrored.jpg"), picture[:, ::-1])
    (folder / "broken.jpg").write_bytes(b"\xff\xd8 not a picture")
    (folder / "cut short.jpg").write_bytes((folder / "setup.jpg").read_bytes()[:150_000])
    Image.new("1", (9000, 9000)).save(folder / "huge.png")
    # As a phone stores it: on its side, with a tag that says which way is up.
    upright = Image.Exif()
    upright[ExifTags.Base.Orientation] = 6
    for suffix in ("JPG", "png"):
        Image.fromarray(picture[..., ::-1]).rotate(90, expand=True).save(
            folder / f"île été.{suffix}", exif=upright
        )
    return folder


@pytest.fixture
def photos(photo_folder, monkeypatch):
    monkeypatch.chdir(photo_folder)


def test_games_by_touch_all_finish_and_use_every_card():
    figures = json_of("simulate", "--games", 30, "--seed", 1)
    assert (figures["games"], figures["finished"], figures["wrong"]) == (30, 30, 0)
    assert figures["illegal_caught"] == figures["illegal_made"] > 0
    assert len(figures["cards_played"]) == 14
    assert min(figures["cards_played"].values()) > 0
    assert json_of("simulate", "--games", 2) == json_of("simulate", "--games", 2)


def test_games_from_pixels_and_pin_levels_finish_with_few_questions():
    figures = json_of("simulate", "--camera", "--games", 2)
    assert (figures["finished"], figures["wrong"], figures["false_refusals"]) == (2, 0, 0)
    assert figures["asked"] <= 0.05 * figures["moves"]
    assert figures["illegal_caught"] == figures["illegal_made"] > 0
    assert (figures["hits_missed"], figures["false_hits"]) == (0, 0)
    assert figures["one_press_turns"] >= 0.8 * figures["plain_turns"] > 0
    assert figures["fireballs_asked"] < figures["fireballs"] / 2


def test_saved_games_are_listed():
    assert json_of("games") == []
    vulkar("simulate", "--games", 2, "--save")
    assert [(game["id"], game["finished"], game["actions"] > 50) for game in json_of("games")] == [
        (1, True, True),
        (2, True, True),
    ]


def test_the_bench_gives_its_figures():
    figures = json_of("bench")
    assert list(figures) == ["baseline_ms", "quiet_ms", "rolling_ms", "reading_ms", "shrinking_ms"]
    assert min(figures.values()) > 0


def test_calibrate_then_observe(photos):
    assert set(json_of("calibrate", "--image", "setup.jpg", *TEACH)["places"]) == set(LAYOUT.by_id)
    assert json_of("observe", "game.jpg") == {
        "blocked": False,
        "pawns": {
            "red": {"place": "cave_3", "standing": True},
            "bleu clair": {"place": None, "standing": None},
        },
        "marbles": dict.fromkeys(LAYOUT.perches, True),
    }
    assert vulkar("observe", "game.jpg").stdout == "game.jpg: red standing on cave_3; bleu clair not seen\n"
    assert "calibration was made at 2304 x 1296" in vulkar("observe", "half.jpg").stderr


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--image", "absent.jpg"], "absent.jpg"),
        (["--image", "broken.jpg"], "damaged"),
        (["--image", "cut short.jpg"], "damaged"),
        (["--image", "huge.png"], "limit of 64 megapixels"),
        (["--image", "tiny.jpg"], "too small"),
        (["--image", "blank.jpg"], "marbles"),
        (["--image", "half.jpg"], "marbles"),
        (["--image", "mirrored.jpg"], "marbles"),
        (["--image", "setup.jpg", "--teach", "teach.jpg"], "go together"),
        (["--image", "setup.jpg", *TEACH, "--pawn", "pink"], "NAME=PLACE"),
        (["--image", "setup.jpg", *TEACH, "--pawn", "pink=atlantis"], "atlantis"),
        (["--image", "setup.jpg", *TEACH, "--pawn", "pink=viper_3"], "no pawn is seen on viper_3"),
    ],
)
def test_bad_input_is_explained_and_leaves_the_old_calibration(photos, home, arguments, problem):
    (home / "calibration.zip").write_bytes(b"the old one")
    result = vulkar("calibrate", *arguments, "--json")
    assert (result.exit_code in (1, 2), result.stdout) == (True, "")
    assert problem in result.stderr
    assert (home / "calibration.zip").read_bytes() == b"the old one"


@pytest.mark.parametrize("name", ["île été.JPG", "île été.png"])
def test_a_phone_photo_reads_like_a_clean_one(photos, name):
    clean = json_of("calibrate", "--image", "setup.jpg")["places"]
    assert json_of("calibrate", "--image", name)["places"]["dock"] == pytest.approx(clean["dock"], abs=3)


def test_a_damaged_calibration_is_explained(photos):
    assert "calibrate again" in vulkar("observe", "--calibration", "setup.jpg", "game.jpg").stderr


def test_check_says_what_each_kind_of_file_means():
    assert vulkar("check", DATA / "board.yaml").stdout.startswith("A board of 136 places")
    assert sum(json_of("check", DATA / "deck.yaml")["cards"].values()) == 48
    assert json_of("check", DATA / "settings.yaml")["pins"]["roll"] == 4


def test_a_camera_asked_for_by_name_must_exist():
    result = vulkar("play", "--camera", "usb:97")
    assert (result.exit_code, "USB camera 97 is missing" in result.stderr) == (1, True)


def test_only_commands_with_a_window_load_kivy():
    script = "import sys, companion.cli, companion.simulation.games; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
