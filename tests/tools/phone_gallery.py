"""Every screen of the phones' page. To look at them: python -m tests.tools.phone_gallery FOLDER"""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.browser import PHONE_SIZES, Phone, launched
from tests.support.party import LONG_NAMES, Party
from tests.support.phone_tour import tour

if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    with launched("chromium") as browser:
        for size in PHONE_SIZES[0], PHONE_SIZES[-1]:
            with TemporaryDirectory() as home, closing(Party(Path(home), seats=LONG_NAMES)) as party:
                for number, (name, phone) in enumerate(tour(partial(Phone, browser), party, size)):
                    path = folder / f"{size[0]}_{number:02}_{name}.png"
                    phone.tab.screenshot(path)
                    print(path, *phone.flaws)
