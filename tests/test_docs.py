import doctest
import re
from pathlib import Path

import pytest

from tests.stock import PINS

ROOT = Path(__file__).parents[1]


def test_the_example_runs():
    assert doctest.testfile(str(ROOT / "docs/development.md"), module_relative=False, encoding="utf-8") == (
        0,
        7,
    )


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_wiring_table_is_the_default_settings():
    table = (ROOT / "docs/hardware.md").read_text("utf-8")
    rows = [f"| Roll | {PINS.roll} |", f"| OK | {PINS.ok} |", f"| Undo | {PINS.undo} |"]
    rows += [f"| Player {n + 1} | {PINS.player_buttons[n]} | {PINS.player_leds[n]} |" for n in range(4)]
    assert [row for row in rows if row not in table] == []
