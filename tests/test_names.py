"""One word means one thing."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]


def types_defined_in(path):
    """The public classes and type aliases of a module. An alias is assigned, and named like a class."""
    for node in ast.parse(path.read_text("utf-8")).body:
        match node:
            case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                if name[0].isupper() and not name.isupper():
                    yield name


def test_no_two_classes_or_type_aliases_share_a_name():
    modules = defaultdict(list)
    for package in ("companion", "hardware", "calibration"):
        for path in (ROOT / package).rglob("*.py"):
            for name in types_defined_in(path):
                modules[name].append(path.relative_to(ROOT).as_posix())
    assert {"Referee", "Command"} <= modules.keys()
    assert {name: paths for name, paths in modules.items() if len(paths) > 1} == {}
