"""What a running app does as a process: being the only copy, keeping a log, and staying small."""

import ctypes
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from logging.handlers import RotatingFileHandler

from filelock import FileLock, Timeout

from companion.storage.files import FileError, remove_drafts
from companion.storage.home import Home
from companion.text import Phrase

LOG_BYTES = 500_000
GLIBC_OPTIONS = {-8: 1, -3: 1 << 20, -1: 4 << 20}  # M_ARENA_MAX, M_MMAP_THRESHOLD, M_TRIM_THRESHOLD


@contextmanager
def only_copy(home: Home) -> Iterator[None]:
    """Lock the owner's files against a second vulkar. Raises FileError if one is running.

    The system frees the lock however the process ends. On a disk that cannot hold a lock, play goes on.
    """
    with ExitStack() as held:
        try:
            home.folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(home.folder / "vulkar.lock", timeout=0))
        except Timeout as error:
            raise FileError(
                home.folder, Phrase("vulkar is already running on these files: close it first")
            ) from error
        except (OSError, NotImplementedError) as error:
            logging.warning("A second copy of vulkar would not be noticed: %s", error)
        remove_drafts(home.folder)  # which no other copy can now be writing
        yield


def is_running(home: Home) -> bool:
    try:
        with FileLock(home.folder / "vulkar.lock", timeout=0):
            return False
    except (OSError, NotImplementedError) as error:
        return isinstance(error, Timeout)


def log_to_file(home: Home) -> None:
    """Copy warnings to `vulkar.log`, so that a report can carry them."""
    logging.raiseExceptions = False  # a full disk
    with suppress(OSError):
        handler = RotatingFileHandler(home.folder / "vulkar.log", "a", LOG_BYTES, 1, "utf-8")
        handler.setLevel(logging.WARNING)
        handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
        logging.getLogger().addHandler(handler)


def keep_memory_small() -> None:
    """Make glibc give freed memory back. Left alone, it keeps the most that each thread ever used."""
    with suppress(OSError, AttributeError, TypeError):  # another C library
        for option, value in GLIBC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)
