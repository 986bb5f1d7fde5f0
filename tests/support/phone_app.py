"""A phone's webcam app: numbered pictures, served as Motion JPEG on the loopback address."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

BITS = 12


def numbered(number):
    bits = np.array([[255 * (number >> bit & 1) for bit in range(BITS)]], np.uint8)
    return cv2.cvtColor(cv2.resize(bits, (960, 540), interpolation=cv2.INTER_NEAREST), cv2.COLOR_GRAY2BGR)


def number_in(frame):
    bits = cv2.resize(frame.small[..., 0], (BITS, 1), interpolation=cv2.INTER_AREA)[0] > 127
    return sum(int(bit) << place for place, bit in enumerate(bits))


class PhoneApp:
    def __init__(self, port=0, first=0, picture=numbered):
        self.sent, self.is_filming, self._stopped = first, True, threading.Event()
        app = self

        class Viewer(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with suppress(OSError):
                    while not app._stopped.wait(1 / 60):
                        app.sent += app.is_filming
                        jpeg = cv2.imencode(".jpg", picture(app.sent))[1].tobytes()
                        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                        self.wfile.write(head.encode() + jpeg + b"\r\n")

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Viewer)
        self.port = self._server.server_port
        self.address = f"http://127.0.0.1:{self.port}/video"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def send_more(self, count):
        wanted = self.sent + count
        while self.sent < wanted:
            time.sleep(0.01)

    def close(self):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()
