"""Kivy's one window: opening it, turning it, and running its loop."""

import logging
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.config import Config

from companion.ui.art import theme
from hardware import HardwareError
from hardware.machine import Machine
from hardware.touch import must_read_panels

log = logging.getLogger(__name__)

GL_PACKAGES = "libegl1 libgl1 libgl1-mesa-dri libmtdev1"
FRAME_RATE = 30
PANEL_SEARCH_S = 1


def open_window(size: tuple[int, int], *, fullscreen: bool = False) -> Any:
    if "kivy.core.window" not in sys.modules:
        _configure(size, fullscreen)
    from kivy.core.window import Window  # importing it opens it

    if Window is None:
        raise HardwareError(
            "no window can be opened: it takes a screen and OpenGL. On Debian or Ubuntu, run: {command}",
            command=f"sudo apt-get install {GL_PACKAGES}",
        )
    Window.clearcolor = theme.NIGHT
    Window.set_title("vulkar")
    Window.flip()  # KMSDRM loses the first frame, which would leave a still screen black
    return Window


def turn_window(window: Any, rotation: int | str) -> None:
    """Turn the picture and the touches. With "auto", a portrait panel is laid on its side."""
    width, height = window.system_size
    window.rotation = 90 * (height > width) if rotation == "auto" else rotation


def run_window(window: Any, tick: Callable[[], bool], when_failed: Callable[[], None] = lambda: None) -> bool:
    """Run the window. Return True once `tick` returns False, and False if it is closed or stopped."""
    from kivy.base import EventLoop, runTouchApp
    from kivy.clock import Clock

    from companion.ui.kivy.toolkit.touch_panels import TouchPanels

    stops: list[int] = []
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda number, _frame: stops.append(number))
    if EventLoop.status != "started":
        runTouchApp(embedded=True)
        if must_read_panels(Machine()):
            # Kivy holds a bound method only weakly.
            Clock.schedule_interval(partial(TouchPanels(EventLoop, Machine()).look_again), PANEL_SEARCH_S)
    logged = set()
    while not (stops or EventLoop.quit):
        try:
            window.mainloop()
            EventLoop.idle()
            if not tick():
                return True
        except Exception as error:
            if repr(error) not in logged:  # it may come again with every frame
                log.exception("The screen met an error, and goes on")
            logged.add(repr(error))
            when_failed()
    return False


def _configure(size: tuple[int, int], fullscreen: bool) -> None:
    graphics = {"width": size[0], "height": size[1], "maxfps": FRAME_RATE, "vsync": 1, "multisamples": 0}
    for option, value in (graphics | {"fullscreen": "auto" if fullscreen else 0}).items():
        Config.set("graphics", option, value)
    Config.set("kivy", "exit_on_escape", "0")
    # By default a Linux desktop reads a touchscreen twice, which doubles every tap.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")
