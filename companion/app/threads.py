"""Running the camera and the referee beside the window."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

REFEREE_TICK_S = 0.02
GOODBYE_S = 1.0

Job = Callable[[threading.Event], None]


def repeating(step: Callable[[], None]) -> Job:
    def job(stop: threading.Event) -> None:
        while not stop.wait(REFEREE_TICK_S):
            step()

    return job


@contextmanager
def running(job: Job) -> Iterator[None]:
    """A job that does not stop when asked, such as a hung camera, is left behind."""
    stop = threading.Event()
    thread = threading.Thread(target=job, args=(stop,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(GOODBYE_S)
