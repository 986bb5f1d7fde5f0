"""Copies this folder to a Pi over SSH, installs vulkar there, and restarts the Pi.

python systemd/install_on_pi.py USER@vulkar.local [options of install.sh]
"""

import io
import shlex
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PARTS = ("pyproject.toml", "README.md", "calibration", "companion", "hardware", "systemd")
FOLDER = "vulkar-installer"  # in the user's home on the Pi, and replaced each time


def packed() -> bytes:
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for part in PARTS:
            archive.add(ROOT / part, part, filter=lambda file: None if "__pycache__" in file.name else file)
    return content.getvalue()


def install(login: str, options: list[str]) -> int:
    unpack = f"rm -rf {FOLDER} && mkdir {FOLDER} && tar -xzmf - -C {FOLDER}"
    run = shlex.join(["sudo", "bash", f"{FOLDER}/systemd/install.sh", *options])
    if not {"--dry-run", "--help"} & set(options):
        run += " && sudo systemd-run --quiet --on-active=3 systemctl reboot"  # once SSH has closed
    # Two connections, since sudo needs the terminal and the copy needs the pipe.
    return (
        subprocess.run(["ssh", login, unpack], input=packed(), check=False).returncode
        or subprocess.run(["ssh", "-t", login, run], check=False).returncode
    )


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    try:
        sys.exit(install(sys.argv[1], sys.argv[2:]))
    except FileNotFoundError as error:
        sys.exit(
            f"Error: {error.filename or 'ssh'} is missing. This needs OpenSSH, and the whole vulkar folder."
        )
