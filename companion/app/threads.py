"""Running the camera and the referee beside the window."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.vision.camera_thread import CameraThread

REFEREE_TICK_S = 0.02  # less answers a press sooner, and takes more of an idle processor
GOODBYE_S = 1.0  # how long each thread is given to stop


@contextmanager
def running(camera: CameraThread, step: Callable[[], None]) -> Iterator[None]:
    """Run the camera and the referee on their threads. One that hangs is left behind at the end."""
    stop = threading.Event()

    def referee() -> None:
        while not stop.wait(REFEREE_TICK_S):
            step()
        step()  # so that nothing sent at the last moment goes unsaved or unanswered

    threads = [
        threading.Thread(target=camera.run, args=(stop,), name="camera", daemon=True),
        threading.Thread(target=referee, name="referee", daemon=True),
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(GOODBYE_S)
