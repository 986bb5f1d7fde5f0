"""The table's touchscreen, which shows the table's view and submits commands."""

import os

# Left alone, importing Kivy parses the command line, replaces stderr and writes to the home folder.
os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
os.environ.setdefault("KIVY_WINDOW", "sdl2")
os.environ.setdefault("KIVY_AUDIO", "sdl2")
