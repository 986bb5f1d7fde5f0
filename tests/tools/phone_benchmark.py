"""What four phones and four spectators cost the table: python -m tests.tools.phone_benchmark

The application runs in real time in one process, with its threads, on frames that were drawn beforehand.
The pages are sockets in another process.
"""

import asyncio
import json
import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.app.process import keep_memory_small
from companion.app.threads import running
from companion.referee.commands import Seat
from tests.support.household import Household

FRAME_S, ROUNDS, ROUND_S, TAP_S = 1 / 30, 6, 8, 0.4
SEATS = tuple(map(Seat, ("red", "blue", "orange", "pink")))


class Film:
    """A camera that notes how long the frame loop works on each frame."""

    lens_position = None

    def __init__(self, frames):
        self._frames, self._given_at, self.work = cycle(frames), time.monotonic(), []

    def capture(self):
        self.work.append(time.monotonic() - self._given_at)
        time.sleep(max(0, FRAME_S - self.work[-1]))
        self._given_at = time.monotonic()
        return replace(next(self._frames), time=self._given_at)

    def meter(self, *_, **__):
        pass

    def close(self):
        pass


async def pages(links):
    """The seats take turns to tap "Wait!" and "Go on", each of which changes every page."""
    import aiohttp  # here, so that the table's process is charged for loading it

    site, delays, largest = links[0].partition("/#")[0], [], 0

    async def next_view(socket):
        nonlocal largest
        async for message in socket:
            largest = max(largest, len(message.data))
            if json.loads(message.data)["type"] == "Show":
                return

    async with aiohttp.ClientSession() as session:
        sockets = [await session.ws_connect(f"{site}/socket", origin=site) for _ in links]
        for socket, link in zip(sockets, links, strict=True):
            await socket.send_json({"type": "Hello", "key": link.partition("#")[2], "language": "fr"})
            await next_view(socket)
        for tap in range(2 * int(ROUND_S / TAP_S / 2)):
            await asyncio.sleep(TAP_S)
            seat, sent_at = 1 + tap // 2 % 3, time.monotonic()
            command = {"type": ("Wait", "PutCardsAway")[tap % 2], "seat": seat}
            await sockets[seat].send_json({"type": "Do", "revision": 0, "command": command})
            await asyncio.gather(*map(next_view, sockets))
            delays.append(time.monotonic() - sent_at)
    return delays, largest


def run_pages(links):
    return asyncio.run(pages(links))


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def main(folder, others):
    family = Household(folder).calibrated()
    family.table.set_up({seat.pawn: "start" for seat in SEATS})
    film = Film([family.rig.camera.capture() for _ in range(8)])
    family._devices |= {
        "clock": time.monotonic,
        "open_camera": lambda _: film,
        "worker": ThreadPoolExecutor(1),
    }
    app = family.switch_on().app
    app.start()
    app.new_game(SEATS, 1)
    app.ground()  # the table's screen has drawn it in any case
    work, delays = {False: [], True: []}, []
    with closing(app), running(app.camera.thread, app.step):
        time.sleep(3)
        before = peak = megabytes()
        for on in [False, True] * ROUNDS:
            app.phones.switch(on)
            film.work = []
            if on:
                for seat in range(4):
                    app.phones.renew(seat)
                invitation = app.phones.invitation()
                more, largest = others.apply(run_pages, [[*invitation.links, *[invitation.spectators] * 4]])
                delays += more
            else:
                time.sleep(ROUND_S)
            work[on] += film.work
            peak = max(peak, megabytes())
    off, on = (1000 * statistics.mean(work[key]) for key in (False, True))
    periods = [statistics.mean(max(FRAME_S, seconds) for seconds in work[key]) for key in (False, True)]
    slow = 1000 * statistics.quantiles(delays, n=20)[-1]
    print(f"Tap to the last page, 95th percentile of {len(delays)}: {slow:.0f} ms")
    print(f"Work on a frame: {off:.2f} ms with no phones, {on:.2f} ms with them")
    print(f"Time from frame to frame: {periods[1] / periods[0]:.3f} times as long")
    print(f"Memory: {peak - before:.0f} MB more")
    page = sum(map(len, import_module("companion.ui.web.site").page_files().values()))
    print(f"The page: {page / 1000:.0f} kB, and {largest / 1000:.0f} kB for the map")


if __name__ == "__main__":
    keep_memory_small()
    with TemporaryDirectory() as home, multiprocessing.get_context("spawn").Pool(1) as pool:
        sys.exit(main(Path(home), pool))
