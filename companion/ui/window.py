"""Opening Kivy's one window."""

import sys
from typing import Any

from kivy.config import Config

from hardware import HardwareError

GL_PACKAGES = "libegl1 libgl1 libgl1-mesa-dri libmtdev1"


def open_window(size: tuple[int, int], *, fullscreen: bool = False) -> Any:
    Config.set("graphics", "width", size[0])
    Config.set("graphics", "height", size[1])
    Config.set("graphics", "fullscreen", "auto" if fullscreen else "0")
    Config.set("kivy", "exit_on_escape", "0")
    # By default Linux reads a touchscreen twice, which doubles every tap.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")

    from kivy.core.window import Window  # importing it opens it

    if Window is None:
        remedy = f" On Debian or Ubuntu, run: sudo apt-get install {GL_PACKAGES}" * (sys.platform == "linux")
        raise HardwareError(f"no window can be opened: it takes a screen and OpenGL.{remedy}")
    return Window
