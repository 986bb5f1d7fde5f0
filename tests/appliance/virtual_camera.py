"""Our PiCamera, on the real picamera2 and libcamera's virtual camera. check_camera.sh runs it in its root.

Stood in for: the sensor's modes, since that camera has no raw stream, and the Pi's DMA heap.
"""

import mmap
import os
import time
from importlib.metadata import version
from pathlib import Path

import cv2
import libcamera
import numpy as np
import picamera2.picamera2
from picamera2 import Picamera2
from picamera2.allocators import Allocator

from hardware import HardwareError
from hardware.camera.pi import TIMEOUT_S, PiCamera, pi_cameras

FULL, SMALL = (2304, 1296), (768, 432)
BANDS = [(200, 60, 20), (40, 180, 60), (30, 50, 210), (128, 128, 128)]  # blue, green, red and grey, in BGR


class MemoryAllocator(Allocator):
    """Buffers in plain memory. The virtual camera wants an entry for each plane of pixels."""

    def __init__(self):
        self.sync = MemorySync
        self.memory, self._buffers = {}, {}

    def allocate(self, configuration, _use_case):
        for stream in configuration:
            self._buffers[stream.stream] = [self._buffer(stream) for _ in range(stream.buffer_count)]

    def buffers(self, stream):
        return self._buffers[stream]

    def _buffer(self, stream):
        luma = stream.stride * stream.size.height
        lengths = {"NV12": [luma, luma // 2], "YUV420": [luma, luma // 4, luma // 4]}
        file = os.memfd_create("frame")
        planes, offset = [], 0
        for length in lengths.get(str(stream.pixel_format), [luma]):
            plane = libcamera.FrameBuffer.Plane()
            plane.fd, plane.offset, plane.length = file, offset, length
            planes.append(plane)
            offset += length
        os.ftruncate(file, offset)
        buffer = libcamera.FrameBuffer(planes)
        self.memory[buffer] = mmap.mmap(file, offset)
        return buffer


class MemorySync:
    def __init__(self, allocator, buffer, _write):
        self._memory = allocator.memory[buffer]

    def __enter__(self):
        return self._memory

    def __exit__(self, *_):
        pass


def set_the_scene():
    folder = Path("/tmp/frames")
    folder.mkdir(exist_ok=True)
    # The virtual camera hands on a JPEG's full-range YUV as it is, where a Pi gives limited range.
    limited = np.array([BANDS]) * 219 / 255 + 16
    picture = cv2.resize(limited.round().astype(np.uint8), FULL, interpolation=cv2.INTER_NEAREST)
    cv2.imwrite(str(folder / "0.jpg"), picture)
    sizes = [{"width": w, "height": h, "frame_rates": [30, 30]} for w, h in (FULL, SMALL)]
    camera = {"supported_formats": sizes, "frames": {"path": f"{folder}/"}, "model": "virtual"}
    Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml").write_text(str({"Virtual0": camera}))

    picamera2.picamera2.DmaAllocator = MemoryAllocator
    Picamera2._get_raw_modes = lambda _: [{"format": "SRGGB10", "size": FULL}]
    Picamera2.sensor_modes = [{"size": FULL, "bit_depth": 10, "fps": 56.0, "crop_limits": (0, 0, *FULL)}]


def streams(camera):
    began = time.monotonic()
    times = [camera.capture().time for _ in range(60)]
    assert began - TIMEOUT_S < times[0] < times[-1] <= time.monotonic(), "not on the monotonic scale"
    assert min(np.diff(times)) > 0
    frame = camera.capture()
    for picture, (width, height) in [(frame.small, SMALL), (frame.full(), FULL)]:
        assert picture.shape == (height, width, 3), picture.shape
        colours = picture[height // 2, width // 8 :: width // 4]
        assert np.allclose(colours, BANDS, atol=6), colours
    formats = " and ".join(camera._streams[name]["format"] for name in ("main", "lores"))
    return f"60 frames at {59 / (times[-1] - times[0]):.0f} a second, in true colours, from {formats}"


def failure_of(action):
    try:
        action()
    except HardwareError as error:
        return str(error)
    raise AssertionError("it did not fail")


def main():
    set_the_scene()
    print(f"picamera2 {version('picamera2')}, libcamera {libcamera.CameraManager.version}")
    assert pi_cameras() == [0]
    print("ok: absent:", failure_of(lambda: PiCamera(1)))
    camera = PiCamera()
    print("ok:", streams(camera))
    camera.meter(50, focus=True)
    camera.unlock()
    print("ok: metering sets no control that the camera lacks")
    print("ok: busy:", failure_of(PiCamera))

    for _ in range(2):
        # With every buffer held, no frame can come: the same silence as a loose ribbon.
        held = [camera._camera.capture_request(wait=TIMEOUT_S) for _ in range(3)]
        camera.capture()
        camera._request.acquire()
        began = time.monotonic()
        print("ok: timeout:", failure_of(camera.capture))
        camera.close()
        assert time.monotonic() - began < TIMEOUT_S + 2, "closing hung"
        held.clear()
        camera = PiCamera()
        print("ok: reopened:", streams(camera))
    camera.close()
    print("All passed.")


if __name__ == "__main__":
    main()
