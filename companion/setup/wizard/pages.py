"""What each page of the wizard shows."""

from msgspec.structs import replace

from calibration.fit import GOOD_AGREEMENT
from companion.referee.views.move_ends import marker_of
from companion.setup.wizard.page import Option, WizardPage, WizardStage
from companion.setup.wizard.wizard import (
    BOXED_PAWNS,
    BY_HAND,
    NEW_STREAM,
    NO_STREAM,
    OTHER_CAMERA,
    SAVE_ANYWAY,
    SPARE_PAWNS,
    Wizard,
)
from companion.storage.config.equipment_file import loose_pieces
from companion.text import Message, say
from companion.vision.sighting import CameraState, Sighting
from hardware.camera.stream import is_a_stream


def page_of(wizard: Wizard) -> WizardPage:
    page = _content(wizard)
    no_camera = wizard.camera_thread.camera is None
    problems = wizard.problems or page.problems
    return replace(
        page,
        problems=(say("problem.no_camera"),) if no_camera and NO_STREAM not in problems else problems,
        notes=() if no_camera else page.notes,
        busy=wizard.is_busy,
        can_go_on=page.can_go_on and not no_camera,
        can_go_back=wizard.can_go_back,
    )


def _content(wizard: Wizard) -> WizardPage:
    stage, live = wizard.stage, wizard.camera_thread.latest
    match stage:
        case WizardStage.CAMERA:
            options = (
                Option(name, _camera_label(name), name == wizard.camera_thread.camera_name)
                for name in wizard.cameras
            )
            return WizardPage(stage, live, options=(*options, *_if_free(wizard, NEW_STREAM)))
        case WizardStage.PIECES:
            return _pieces(wizard)
        case WizardStage.AIM:
            return _aim(wizard)
        case WizardStage.LANDMARKS:
            notes = (say(f"landmark.{wizard.layout.by_id[wizard.landmark].kind}"),) if wizard.landmark else ()
            return WizardPage(
                stage, wizard.still, dict(wizard.taps), landmark=wizard.landmark, notes=notes, can_go_on=False
            )
    return _on_chart(wizard)


def _pieces(wizard: Wizard) -> WizardPage:
    """Ask which pieces are missing. Those that look alike go by a letter on the map."""
    layout, missing, options, markers = wizard.layout, wizard.equipment.missing or (), [], {}
    for number, piece in enumerate(loose_pieces(layout)):
        kind = "bridge" if piece in layout.by_id else "marble" if piece in (*layout.perches, "idol") else None
        if kind:
            markers[piece] = marker_of(number)
        label = say(f"piece.{kind or piece}", marker=marker_of(number))
        options.append(Option(piece, label, piece in missing))
    return WizardPage(WizardStage.PIECES, options=tuple(options), markers=markers)


def _aim(wizard: Wizard) -> WizardPage:
    aim, live, marks = wizard.framing, wizard.camera_thread.latest, {}
    if aim and aim.marks is not None:
        marks = dict(zip(wizard.layout.by_id, map(tuple, aim.marks.tolist()), strict=True))
    return WizardPage(
        WizardStage.AIM,
        live,
        marks,
        notes=(say("wizard.well_aimed"),) if aim and not aim.faults else (),
        problems=tuple(say(f"problem.{fault}") for fault in aim.faults[:2]) if aim else (),
        options=(
            Option("mains", say("wizard.mains", hertz=wizard.equipment.mains_hz)),
            Option(BY_HAND, say("wizard.by_hand")),
            *_if_free(wizard, OTHER_CAMERA),
        ),
    )


def _if_free(wizard: Wizard, key: str) -> list[Option]:
    return [Option(key, say(f"wizard.{key}"))] if wizard.takes_streams else []


def _on_chart(wizard: Wizard) -> WizardPage:
    calibration, chart, small = wizard.calibration, wizard.chart, wizard.camera_thread.latest
    assert calibration
    assert chart
    page = WizardPage(wizard.stage, chart.picture, chart.marks(calibration))
    if wizard.stage is WizardStage.OVERLAY:
        problems = (say("problem.poor_fit"),) if calibration.agreement < GOOD_AGREEMENT else ()
        return replace(page, problems=problems, options=(Option(BY_HAND, say("wizard.by_hand")),))
    if wizard.stage is WizardStage.BLIND:
        hidden = tuple(place for place in calibration.places if place in calibration.hidden)
        note = say("wizard.hidden", count=len(hidden)) if hidden else say("wizard.none_hidden")
        return replace(page, hidden=calibration.hidden, notes=(note,))
    page = replace(page, picture=chart.picture if small is None else chart.live(small))
    if wizard.stage is WizardStage.PAWNS:
        options = (
            Option(p, say("wizard.pawn", pawns=(p,)), p in wizard.pawns) for p in BOXED_PAWNS + SPARE_PAWNS
        )
        return replace(
            page, pawns=wizard.pawn_places, options=tuple(options), can_go_on=len(wizard.pawns) >= 2
        )
    return _trial(replace(page, can_go_on=wizard.sees_every_pawn), wizard.sighting)


def _trial(page: WizardPage, sighting: Sighting | None) -> WizardPage:
    """Say what the camera sees. While it misses a pawn or the board, saving takes a button of its own."""
    anyway = (Option(SAVE_ANYWAY, say("wizard.save_anyway")),)
    state = sighting.camera_state if sighting else CameraState.MOVING
    if state is CameraState.LOST:
        return replace(page, problems=(say(f"camera_state.{state}"),), options=anyway)
    if not sighting or state is not CameraState.STILL:
        return replace(page, advice=say("wizard.hold_still"), options=anyway if sighting else ())
    seen = {name: pawn.place for name, pawn in sighting.pawns.items() if pawn.place}
    notes = tuple(
        say("wizard.lying" if sighting.pawns[name].standing is False else "wizard.seen", pawns=(name,))
        for name in seen
    )
    if unseen := [name for name in sighting.pawns if name not in seen]:
        page = replace(
            page, problems=(say("wizard.unseen", pawns=unseen),), advice=say("help.unseen"), options=anyway
        )
    return replace(page, pawns=seen, notes=notes)


def _camera_label(name: str) -> Message:
    kind, _, number = name.partition(":")
    if kind in ("pi", "usb"):
        return say(f"wizard.camera_{kind}", number=int(number or 0) + 1)
    return say("wizard.camera_stream") if is_a_stream(name) else say("wizard.camera_file", name=name)
