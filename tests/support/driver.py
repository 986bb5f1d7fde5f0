"""A finger and a keyboard for the real Kivy app."""

import companion.ui.kivy  # noqa: F401  (sets Kivy's environment, for the tools that run outside pytest)

# isort: split
from kivy.base import EventLoop
from kivy.input.motionevent import MotionEvent
from PIL import Image

from companion.ui.art import theme
from companion.ui.art.grid import FINGER
from companion.ui.kivy.toolkit.panel import Panel
from hardware.buttons import Key

KEYBOARD = {Key.ROLL: (32, 44), Key.OK: (13, 40), Key.UNDO: (8, 42)} | {n: (49 + n, 30 + n) for n in range(4)}


class Touch(MotionEvent):
    def depack(self, args):
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)


class Driver:
    touched_at = 0

    def __init__(self, app, size=(800, 480)):
        self.app = app
        app.root.size_hint, app.root.size = (None, None), size
        app.window.add_widget(app.root)
        EventLoop.add_event_listener(app.window)
        self.settle()

    def close(self):
        self.app.window.remove_widget(self.app.root)

    @property
    def flaws(self):
        """Text that does not fit, and targets that are too small or off the screen."""
        boxes = [(area, panel.grid) for panel in self.panels for area in panel.touch_areas]
        small = [t.label for t, _ in boxes if min(t.box[2:]) < FINGER - 0.01]
        outside = [
            t.label
            for t, (w, h) in boxes
            if t.box.x + t.box.width > w + 0.01 or t.box.y + t.box.height > h + 0.01
        ]
        return [text for panel in self.panels for text in panel.clipped] + small + outside

    @property
    def panels(self):
        return [widget for widget in self.app.root.walk(restrict=True) if isinstance(widget, Panel)]

    @property
    def texts(self):
        self.settle()
        return [text for panel in self.panels for text in panel.texts]

    def shows(self, words):
        return any(words in text for text in self.texts)

    def settle(self):
        self.app.context.host.step()
        self.app.tick()
        self.app.root.do_layout()
        self.app.tick()

    def drag(self, panel, *points, after_s=1):
        """Down on the first point of a panel's grid, along the others, and up."""
        window = self.app.window
        shares = [(x / window.width, y / window.height) for x, y in map(panel.to_pixels, points)]
        touch = Touch("test", 1, shares[0], is_touch=True, type_id="touch")
        touch.time_start = Driver.touched_at = Driver.touched_at + after_s
        EventLoop.post_dispatch_input("begin", touch)
        for share in shares[1:]:
            touch.move(share)
            EventLoop.post_dispatch_input("update", touch)
        EventLoop.post_dispatch_input("end", touch)
        self.settle()

    def tap(self, label, nth=-1):
        self.settle()
        found = [(panel, area) for panel in self.panels for area in panel.touch_areas if area.label == label]
        assert found, f"no button {label!r} among {self.texts}"
        panel, area = found[nth]
        self.drag(panel, area.box.centre)
        self._tapped = panel.to_pixels(area.box.centre)
        return self

    def tap_again(self, after_s):
        """On the same spot, whatever is there now."""
        self.drag(self.app.screen, self.app.screen.to_grid(self._tapped), after_s=after_s)
        return self

    def key(self, button):
        self.hold(button)
        self.app.window.dispatch("on_key_up", *KEYBOARD[button])
        self.settle()
        return self

    def hold(self, button):
        self.app.window.dispatch("on_key_down", *KEYBOARD[button], None, [])
        return self

    def type(self, text):
        for letter in text:
            self.app.window.dispatch("on_textinput", letter)
        return self

    def screenshot(self, path):
        self.settle()
        self.app.root.export_to_png(str(path))
        layers = Image.open(path)  # the window's own colour is not part of any widget
        night = Image.new("RGBA", layers.size, tuple(round(255 * value) for value in theme.NIGHT))
        Image.alpha_composite(night, layers).convert("RGB").save(path, optimize=True)
