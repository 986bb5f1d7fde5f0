#!/usr/bin/env bash
# Streams frames from libcamera's virtual camera, through the real picamera2, into our PiCamera.
# Usage: sudo tests/appliance/check_camera.sh
set -euo pipefail
# shellcheck source=tests/appliance/root.sh
source "$(dirname "$0")/root.sh"

make_root trixie camera
if [[ ! -e $root/prepared ]]; then
    in_root tests/appliance/stand_ins.sh
    # Trixie's own libcamera is built without the virtual camera.
    sed -n '1s/ trixie / trixie-backports /p' "$root/etc/apt/sources.list" >"$root/etc/apt/sources.list.d/new.list"
    in_root apt-get update -qq
    in_root apt-get install -y -qq --no-install-recommends -t trixie-backports python3-picamera2 python3-venv
    in_root python3 -m venv --system-site-packages /venv
    in_root /venv/bin/pip install --quiet --no-deps 'opencv-python-headless<5'
    touch "$root/prepared"
fi
in_root --setenv=PYTHONPATH=/clone --setenv='LIBCAMERA_LOG_LEVELS=*:FATAL' \
    timeout 300 /venv/bin/python tests/appliance/virtual_camera.py
