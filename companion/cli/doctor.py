"""`vulkar doctor`, `report` and `replay`: finding what is wrong with a machine or with a call."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import click

from companion.app.process import is_running
from companion.cli.output import camera_option, json_option, language_of_user, language_option, print_json
from companion.storage.files import FileError
from companion.storage.home import Home
from companion.text import Catalogue, say
from hardware.machine import Machine

FILE = click.Path(path_type=Path, dir_okay=False)


@click.command()
@camera_option
@language_option
@click.option("--screen", is_flag=True, help="Open the self-test, to try each button, LED and corner.")
@json_option
def doctor(camera: str | None, language: str | None, screen: bool, as_json: bool) -> None:
    """Check the camera, buttons, screen, sound, power, storage, calibration and phones, with remedies."""
    if screen:
        from companion.app.play import play  # only now, as it loads Kivy

        play(camera, False, language, first="self_test")
        return
    home = Home.of_user()
    words = Catalogue(language_of_user())
    findings = _examine(home, camera, words)
    if as_json:
        print_json(findings)
        return
    for finding in findings:
        name = words(f"check.{finding['check']}")
        click.echo(f"{'ok' if finding['ok'] else '!!'}  {name:14}{finding['advice']}")


@click.command()
@click.option("--out", type=FILE, help="[default: among your files, and on a USB stick if there is one]")
def report(out: Path | None) -> None:
    """Write a zip from which a fault can be replayed. Nothing is sent anywhere."""
    from companion.diagnostics.report import copy_to_stick, write_report

    home, words = Home.of_user(), Catalogue("en")
    path = write_report(home, _examine(home, None, words), out)
    click.echo(f"Wrote {path}")
    if not out and (stick := Machine().usb_stick()):
        click.echo(f"Copied it to {copy_to_stick(path, stick)}")
    click.echo(words("test.privacy"))


@click.command()
@click.argument("zip_file", type=FILE)
@json_option
def replay(zip_file: Path, as_json: bool) -> None:
    """Make each recorded call of a report again, and score it against what the players accepted."""
    from companion.diagnostics.replay import replay_report
    from companion.referee.table.call_record import Score

    results = list(replay_report(zip_file))
    if as_json:
        print_json(results)
        return
    for result in results:
        if result.error:
            click.echo(f"Recording {result.clip} cannot be read: {result.error}")
            continue
        if result.kind:
            click.echo(
                f"Recording {result.clip}, {result.kind}: {result.score or 'not settled by the players'}"
            )
            for who, answer in (
                ("said then", result.said),
                ("accepted", result.accepted),
                ("says now", result.now),
            ):
                if answer:
                    click.echo(f"  {who:10}" + ", ".join(f"{name} {what}" for name, what in answer.items()))
            continue
        click.echo(f"Clip {result.clip}: {'the same' if result.replayed == result.recorded else 'DIFFERENT'}")
        for topic, then in result.recorded.items():
            now = result.replayed.get(topic, {})
            if then or now:
                click.echo(f"  {topic}: {then}" + f", now {now}" * (now != then))
    if scores := Counter(result.score for result in results if result.score):
        click.echo(", ".join(f"{scores[score]} {score}" for score in Score))
    if not results:
        click.echo("This report holds no recordings.")


def _examine(home: Home, camera: str | None, words: Catalogue) -> list[dict[str, object]]:
    from companion.diagnostics import doctor
    from companion.setup.camera_choice import CameraChoice
    from hardware.camera import cameras_present, model_of

    if running := is_running(home):
        devices = [doctor.Finding(check, False, say("doctor.in_use")) for check in ("camera", "buttons")]
    else:
        with suppress(FileError):
            equipment = home.equipment()
            camera = camera or CameraChoice(model_of).among(cameras_present(), equipment) or equipment.camera
        devices = [
            doctor.of_camera(None) if camera == "none" else doctor.try_camera(camera),
            doctor.try_buttons(home),
        ]
    calibration = doctor.of_calibration(home.load_calibration())
    machine = doctor.of_machine(home, Machine(), None if running else doctor.try_sound(Machine()))
    phones = doctor.try_phones(home, in_use=running)
    return doctor.in_words([*devices, calibration, *machine, doctor.of_files(home), phones], words)
