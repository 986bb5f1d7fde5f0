import doctest
import re
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory

from tests.support.stock import PINS

ROOT = Path(__file__).parents[1]


def test_the_example_runs():
    assert doctest.testfile(str(ROOT / "docs/development.md"), module_relative=False, encoding="utf-8") == (
        0,
        7,
    )


PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def links_in(page):
    """Each link's file, and its anchor or ""."""
    links = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / (file or page.name)).resolve(), anchor) for file, anchor in links]


def anchors_in(page):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading_that_exist(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links_in(page)
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {file for file, _ in links_in(ROOT / "README.md")}
    assert [page.name for page in PAGES if page.resolve() not in linked] == ["README.md"]


def header_pin(bcm):
    (_, pin), *_ = MockFactory(revision="c03111").board_info.find_pin(bcm)  # a Pi 4; the Pi 5's is the same
    return pin.number


GUIDES = {"building.md": ("Roll", "Undo", "Button"), "montage.md": ("Lancer", "Annuler", "Bouton")}


def wiring(guide):
    """Each part, and its BCM number in the default settings."""
    roll, undo, button = GUIDES[guide]
    parts = {roll: PINS.roll, "OK": PINS.ok, undo: PINS.undo}
    parts |= {f"{button} {seat}": pin for seat, pin in enumerate(PINS.player_buttons, 1)}
    return parts | {f"LED {seat}": pin for seat, pin in enumerate(PINS.player_leds, 1)}


@pytest.mark.parametrize("guide", GUIDES)
def test_the_pin_table_is_the_default_settings(guide):
    page = (ROOT / "docs" / guide).read_text("utf-8")
    rows = [f"| {part} | {bcm} | {header_pin(bcm)} |" for part, bcm in wiring(guide).items()]
    assert [row for row in rows if row not in page] == []


@pytest.mark.parametrize("guide", GUIDES)
def test_the_wiring_diagram_is_the_default_settings(guide):
    page = (ROOT / "docs" / guide).read_text("utf-8")
    drawn = {}
    for left, odd, even, right in re.findall(r"(?m)^(.*?)[ -]*(\d+) o o (\d+)[ -]*(.*)$", page):
        drawn |= {left.strip(): int(odd), right: int(even)}
    assert {part: drawn.get(part) for part in wiring(guide)} == {
        p: header_pin(n) for p, n in wiring(guide).items()
    }
