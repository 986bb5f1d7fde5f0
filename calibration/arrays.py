"""Names for the arrays that pass between OpenCV and numpy, whose element types neither can track."""

from typing import Any

from numpy.typing import NDArray

Picture = NDArray[Any]  # rows x columns x (blue, green, red), 8 bits
Array = NDArray[Any]
