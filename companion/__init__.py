"""The game's software: the rules, the referee, the reading of the camera's pictures, and the screens."""

import os

# Without this, Windows can take over 10 s to open a webcam. OpenCV heeds it only if it is not yet imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
