"""python -m tests.tools.footage CLIP_DIR... [--scale PX_PER_MM] [--detail]"""

import argparse
import json
import sys
from pathlib import Path

import cv2

from tests.tools.footage.clip import Clip
from tests.tools.footage.stills import score_stills
from tests.tools.footage.videos import score_video


def main():
    parser = argparse.ArgumentParser(description="Score the vision code on real footage, and print JSON.")
    parser.add_argument("clips", nargs="+", type=Path, metavar="CLIP_DIR")
    parser.add_argument("--scale", type=float, help="pixels to the millimetre, instead of the clip's own")
    parser.add_argument("--detail", action="store_true", help="describe each failure on standard error")
    arguments, scores = parser.parse_args(), {}
    if missing := [str(folder) for folder in arguments.clips if not (folder / "clip.yaml").is_file()]:
        parser.error(f"there is no clip.yaml in {', '.join(missing)}")
    cv2.setNumThreads(1)
    for folder in arguments.clips:
        clip = Clip(folder, arguments.scale)
        scores[folder.name] = score_stills(clip) if "stills" in clip else score_video(clip)
        if arguments.detail:
            print(*(f"{folder.name}: {note}" for note in clip.notes), sep="\n", file=sys.stderr)
    print(json.dumps(scores))


main()
