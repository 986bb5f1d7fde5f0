import json
import subprocess
import sys
from itertools import count

import cv2
import pytest
from PIL import ExifTags, Image

from companion.data import DATA
from companion.simulation.rig import Rig, SimulatedClock
from companion.storage.home import Home
from hardware.mock.room import Room
from tests.support.command_line import json_of, vulkar
from tests.support.rooms import rig_in
from tests.support.stock import BOARD, LAYOUT

TEACH = ["--teach", "teach.jpg", "--pawn", "red=witchlord_2", "--pawn", "bleu clair=witchlord_5"]
RED_IN_A_CAVE = {
    "blocked": False,
    "pawns": {"red": {"place": "cave_3", "standing": True}, "bleu clair": {"place": None, "standing": None}},
    "marbles": dict.fromkeys(LAYOUT.perches, True),
}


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
    for name in shots:
        cv2.imwrite(str(folder / f"mirrored {name}.jpg"), cv2.imread(str(folder / f"{name}.jpg"))[:, ::-1])
    game = cv2.imread(str(folder / "game.jpg"))
    cv2.imwrite(str(folder / "grey.jpg"), cv2.cvtColor(game, cv2.COLOR_BGR2GRAY))
    for width, height in ((1920, 1080), (4608, 2592)):
        cv2.imwrite(
            str(folder / f"game {width}.jpg"), cv2.resize(game, (width, height), interpolation=cv2.INTER_AREA)
        )
    (folder / "broken.mp4").write_bytes(b"not a video")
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


@pytest.mark.exam
def test_named_seats_play_and_their_wins_come_in_the_order_given():
    figures = json_of("simulate", "--seats", "gentle, Expert", "--games", 16, "--variant", "two_dice")
    assert (figures["finished"], sum(figures["wins"]), figures["wins"][0] < figures["wins"][1]) == (
        16,
        16,
        True,
    )
    assert "wins" not in json_of("simulate", "--games", 1)


@pytest.mark.exam
def test_games_by_touch_all_finish_and_use_every_card():
    figures = json_of("simulate", "--games", 30, "--seed", 1)
    assert (figures["games"], figures["finished"]) == (30, 30)
    assert figures["asked"] == figures["moves"] > 1000
    assert figures["illegal_caught"] == figures["illegal_made"] > 0
    assert len(figures["cards_played"]) == 14
    assert min(figures["cards_played"].values()) > 0
    assert json_of("simulate", "--games", 2) == json_of("simulate", "--games", 2)


@pytest.mark.exam
def test_two_games_from_pixels_ask_about_at_most_3_moves_in_100_and_1_fireball_in_3():
    """Two games are too few to check the rates of docs/measurements.md, so this allows for chance."""
    figures = json_of("simulate", "--camera", "--games", 2)
    assert (figures["finished"], figures["wrong"], figures["false_refusals"]) == (2, 0, 0)
    assert figures["asked"] <= 0.03 * figures["moves"]
    assert figures["illegal_caught"] + figures["illegal_asked"] == figures["illegal_made"] > 0
    assert (figures["hits_missed"], figures["false_hits"]) == (0, 0)
    assert figures["one_press_turns"] >= 0.8 * figures["plain_turns"] > 0
    assert figures["fireballs_asked"] <= figures["fireballs"] / 3


def test_saved_games_are_listed():
    assert json_of("games") == []
    vulkar("simulate", "--games", 2, "--save")
    assert [(game["id"], game["finished"], game["actions"] > 50) for game in json_of("games")] == [
        (1, True, True),
        (2, True, True),
    ]
    assert [(len(game["players"]), game["winner"] in game["players"]) for game in json_of("games")] == [
        (2, True),
        (3, True),
    ]


@pytest.mark.exam
def test_the_bench_gives_its_figures():
    figures = json_of("bench")
    assert list(figures)[:6] == [
        f"{name}_ms" for name in ("baseline", "quiet", "rolling", "reading", "shrinking", "slow_frame")
    ]
    assert {"stage_detecting_ms", "stage_marbles_ms", "stage_recording_ms"} <= set(figures)
    assert min(figures.values()) > 0


def test_calibrate_then_observe(photos):
    assert set(json_of("calibrate", "--image", "setup.jpg", *TEACH)["places"]) == set(LAYOUT.by_id)
    for picture in ("game.jpg", "game 1920.jpg", "game 4608.jpg"):
        assert json_of("observe", picture) == RED_IN_A_CAVE
    assert vulkar("observe", "game.jpg").stdout == "game.jpg: red standing on cave_3; bleu clair not seen\n"
    assert "spaces are outside the picture: show the whole board" in vulkar("observe", "half.jpg").stderr
    assert json_of("observe", "grey.jpg")["marbles"] == dict.fromkeys(LAYOUT.perches)
    assert "not a video" in vulkar("observe", "broken.mp4").stderr
    assert "No such file" in vulkar("observe", "absent.mp4").stderr


def test_a_mirrored_camera_is_calibrated_and_read(photos):
    json_of("calibrate", "--image", "mirrored setup.jpg", *TEACH[2:], "--teach", "mirrored teach.jpg")
    assert json_of("observe", "mirrored game.jpg") == RED_IN_A_CAVE


@pytest.mark.exam
def test_one_picture_with_the_pawns_on_serves_for_both_set_up_and_teaching(photos):
    json_of("calibrate", "--image", "teach.jpg", *TEACH)
    assert json_of("observe", "game.jpg") == RED_IN_A_CAVE
    assert [pawn["place"] for pawn in json_of("observe", "teach.jpg")["pawns"].values()] == [
        "witchlord_2",
        "witchlord_5",
    ]


def test_observe_judges_the_fireball_in_a_video(home, tmp_path):
    rig, film = rig_in(Room.random(LAYOUT, 4)), tmp_path / "Boule de feu.AVI"
    Home(home).save_calibration(rig.calibrate())
    rig.table.set_up({"blue": "thunder_9", "red": "viper_3", "pink": "start", "orange": "gully_3"})
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"MJPG"), 30, (1536, 864))
    lane = next(lane for lane in BOARD.lanes if "thunder_9" in lane.places)
    for number in count():
        if number == 14:
            rig.table.roll(lane.marble, lane.places)
        elif number > 14 and not rig.table.busy:
            break  # as soon as all is still
        writer.write(cv2.resize(rig.camera.capture().full(), (1536, 864)))
    writer.write(cv2.resize(rig.camera.capture().full(), (1536, 864)))
    writer.release()
    first, last = map(json.loads, vulkar("observe", film, "--json").stdout.splitlines())
    assert (first["roll"], first["pawns"]["blue"]["place"], first["time"] < last["time"]) == (
        None,
        "thunder_9",
        True,
    )
    calls = {"red": "missed", "blue": "hit", "orange": "missed", "pink": "missed"}
    assert last["roll"] == {"marbles": ["marble_east"], "pawns": calls}
    assert "marble_east rolled (red missed, blue hit" in vulkar("observe", film).stdout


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
        (["--image", "grey.jpg"], "no colour"),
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


@pytest.mark.exam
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
    script = "import sys, companion.cli, companion.app.simulate; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
