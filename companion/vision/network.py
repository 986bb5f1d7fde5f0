"""Running the two small networks. Their training shares this file, so both feed them alike."""

from importlib.resources import files

import cv2
import numpy as np

from calibration.arrays import Array, Picture

STRIDE = 8  # a network takes pictures whose sides are multiples of this
LEAN = 6  # the first layer of an input that holds it
WEIGHTS = files("companion.vision") / "weights"

_LOG = np.log(np.arange(256, dtype=np.float32) + 12)  # the floor keeps noise in shadows from looming large


class Network:
    """One of the shipped networks. It must be used by one thread at a time."""

    def __init__(self, name: str) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer((WEIGHTS / f"{name}.onnx").read_bytes(), np.uint8))

    def __call__(self, layers: Array) -> Array:
        """Run the network. Its input and its output are arrays of layers by rows by columns."""
        self._net.setInput(layers[None])
        return np.asarray(self._net.forward()[0])

    def free_memory(self, layers: int) -> None:
        """Free the buffers, some 250 bytes a pixel, that OpenCV keeps until it is given another input."""
        self(np.zeros((layers, STRIDE, STRIDE), np.float32))


def layers_of(picture: Picture, reference: Picture, lean: Array | None = None) -> Array:
    """Build a network's input: the picture, its ratio to an earlier one of the same ground, and the lean."""
    now, before = (cv2.LUT(one, _LOG).transpose(2, 0, 1) for one in (picture, reference))
    layers = np.empty((LEAN if lean is None else LEAN + 4, *picture.shape[:2]), np.float32)
    layers[:3], layers[3:LEAN] = 1.5 * (now - 4.5), 2.5 * (now - before)
    if lean is not None:
        set_lean(layers, lean)
    return layers


def set_lean(layers: Array, lean: Array) -> None:
    """Fill in the lean: east and south, then the same at twice the angle, to match a thing's axis."""
    east, south = 3 * lean.astype(np.float32)
    layers[LEAN], layers[LEAN + 1] = east, south
    layers[LEAN + 2], layers[LEAN + 3] = (east * east - south * south) / 2, east * south
