import os
import sys

import pytest

from hardware import HardwareError

if sys.platform == "linux":
    os.environ["SDL_VIDEODRIVER"] = "offscreen"


@pytest.fixture(autouse=True)
def window():
    from companion.ui.kivy.toolkit.window import open_window

    try:
        window = open_window((1360, 720))
    except HardwareError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))
    yield window
    for child in list(window.children):
        window.remove_widget(child)
