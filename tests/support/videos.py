"""Writing videos with the uneven times and the tags that phones and browsers give them."""

import struct
from fractions import Fraction

import av

MILLISECONDS = Fraction(1, 1000)
ONE = 1 << 16  # in the fixed point of an MP4's matrices


def write_video(path, shots, *, claimed_rate=30, clockwise_turns=0):
    """Each shot is a picture and its time in seconds. Only an MP4 can be tagged as turned."""
    with av.open(str(path), "w") as file:
        stream = file.add_stream("libx264", claimed_rate, options={"preset": "ultrafast", "crf": "16"})
        stream.time_base = stream.codec_context.time_base = MILLISECONDS
        for picture, seconds in shots:
            if not stream.codec_context.is_open:
                stream.height, stream.width = picture.shape[:2]
            frame = av.VideoFrame.from_ndarray(picture, format="bgr24")
            frame.pts, frame.time_base = round(1000 * seconds), MILLISECONDS
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    if clockwise_turns:
        cosine, sine = [(ONE, 0), (0, ONE), (-ONE, 0), (0, -ONE)][clockwise_turns]
        content = bytearray(path.read_bytes())
        matrix_at = content.rindex(b"tkhd") + 44
        struct.pack_into(">5i", content, matrix_at, cosine, sine, 0, -sine, cosine)
        path.write_bytes(content)
    return path
