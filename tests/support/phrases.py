"""The wording of every error in the source."""

import ast

from tests.support.stock import ROOT

ARGUMENT = {"Phrase": 0, "HardwareError": 0, "EndOfRecordingError": 0, "_reported": 0, "CalibrationError": 1}


def wordings():
    """Each is the syntax tree of an argument, which should be a plain string."""
    for package in ("calibration", "companion", "hardware"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for call in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(call, ast.Call) and (name := getattr(call.func, "id", "")) in ARGUMENT:
                    yield call.args[ARGUMENT[name]]
