"""The README's picture: `python -m tests.tools.screenshot docs/screens.png`."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.tools.gallery import Tour

BEST = ("move", "rival_aims", "lesson_goal", "end")
GAP = 12


def main(scratch, path):
    tour, sheet = Tour(scratch, "en", (800, 480)), Image.new("RGB", (1600 + GAP, 960 + GAP), "grey")
    for name in tour:
        if name in BEST:
            tour.driver.screenshot(scratch / "one.png")
            row, column = divmod(BEST.index(name), 2)
            sheet.paste(Image.open(scratch / "one.png"), (column * (800 + GAP), row * (480 + GAP)))
    sheet.save(path, optimize=True)


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    with TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1])
