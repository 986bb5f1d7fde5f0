"""What each page of the wizard shows."""

from dataclasses import replace

from calibration.fit import GOOD_AGREEMENT
from companion.setup.sheet import Option, Sheet, Stage
from companion.setup.wizard import BOXED_PAWNS, BY_HAND, SPARE_PAWNS, Wizard
from companion.storage.equipment_file import loose_pieces
from companion.text import Message, say
from companion.vision.sighting import Gaze, Sighting


def sheet_of(wizard: Wizard) -> Sheet:
    page = _page(wizard)
    no_camera = wizard.camera_thread.camera is None
    return replace(
        page,
        problems=(say("problem.no_camera"),) if no_camera else wizard.problems or page.problems,
        notes=() if no_camera else page.notes,
        busy=wizard.is_busy,
        can_go_on=page.can_go_on and not no_camera,
        can_go_back=wizard.can_go_back,
    )


def _page(wizard: Wizard) -> Sheet:
    stage, live = wizard.stage, wizard.camera_thread.latest
    match stage:
        case Stage.CAMERA:
            options = (
                Option(name, _camera_label(name), name == wizard.camera_thread.camera_name)
                for name in wizard.cameras
            )
            return Sheet(stage, live, options=tuple(options))
        case Stage.PIECES:
            pieces, missing = loose_pieces(wizard.layout), wizard.equipment.missing or ()
            return Sheet(
                stage, options=tuple(Option(p, say("wizard.piece", piece=p), p in missing) for p in pieces)
            )
        case Stage.AIM:
            return _aim(wizard)
        case Stage.LANDMARKS:
            notes = (say("wizard.landmark", place=wizard.landmark),) if wizard.landmark else ()
            return Sheet(
                stage, wizard.still, dict(wizard.taps), landmark=wizard.landmark, notes=notes, can_go_on=False
            )
    return _on_chart(wizard)


def _aim(wizard: Wizard) -> Sheet:
    aim, live, marks = wizard.aim, wizard.camera_thread.latest, {}
    if aim and aim.marks is not None:
        marks = dict(zip(wizard.layout.by_id, map(tuple, aim.marks.tolist()), strict=True))
    return Sheet(
        Stage.AIM,
        live,
        marks,
        notes=(say("wizard.well_aimed"),) if aim and not aim.faults else (),
        problems=tuple(say(f"problem.{fault}") for fault in aim.faults[:2]) if aim else (),
        options=(
            Option("mains", say("wizard.mains", hertz=wizard.equipment.mains_hz)),
            Option(BY_HAND, say("wizard.by_hand")),
        ),
    )


def _on_chart(wizard: Wizard) -> Sheet:
    calibration, chart, small = wizard.calibration, wizard.chart, wizard.camera_thread.latest
    assert calibration
    assert chart
    sheet = Sheet(wizard.stage, chart.picture, chart.marks(calibration))
    if wizard.stage is Stage.OVERLAY:
        problems = (say("problem.poor_fit"),) if calibration.agreement < GOOD_AGREEMENT else ()
        return replace(sheet, problems=problems, options=(Option(BY_HAND, say("wizard.by_hand")),))
    if wizard.stage is Stage.BLIND:
        hidden = tuple(place for place in calibration.places if place in calibration.hidden)
        note = say("wizard.hidden", places=hidden) if hidden else say("wizard.none_hidden")
        return replace(sheet, hidden=calibration.hidden, notes=(note,))
    sheet = replace(sheet, picture=chart.picture if small is None else chart.live(small))
    if wizard.stage is Stage.PAWNS:
        options = (
            Option(p, say("wizard.pawn", pawns=(p,)), p in wizard.pawns) for p in BOXED_PAWNS + SPARE_PAWNS
        )
        return replace(sheet, pawns=wizard.lesson, options=tuple(options), can_go_on=len(wizard.pawns) >= 2)
    return _trial(sheet, wizard.sighting)


def _trial(sheet: Sheet, sighting: Sighting | None) -> Sheet:
    if not sighting or sighting.gaze is not Gaze.STILL:
        return replace(sheet, notes=(say(f"gaze.{sighting.gaze if sighting else Gaze.MOVING}"),))
    seen = {name: pawn.place for name, pawn in sighting.pawns.items() if pawn.place}
    notes = tuple(
        say(
            "wizard.unseen"
            if not pawn.place
            else "wizard.lying"
            if pawn.standing is False
            else "wizard.seen",
            pawns=(name,),
            place=pawn.place,
        )
        for name, pawn in sighting.pawns.items()
    )
    return replace(sheet, pawns=seen, notes=notes)


def _camera_label(name: str) -> Message:
    kind, _, number = name.partition(":")
    if kind in ("pi", "usb"):
        return say(f"wizard.camera_{kind}", number=int(number or 0) + 1)
    return say("wizard.camera_file", name=name)
