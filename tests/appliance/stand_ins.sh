#!/usr/bin/env bash
# Runs in the Debian root. Offers apt the three packages that only Raspberry Pi OS has, under their own names.
set -euo pipefail

readonly SHELF=/srv/stand-ins
[[ ! -e $SHELF/Packages ]] || exit 0
apt-get update -qq
apt-get install -y -qq --no-install-recommends python3-pip apt-utils >/dev/null
groupadd --system --force gpio

modules() {
    mkdir -p "$SHELF/$1/usr/lib/python3/dist-packages"
    echo "$SHELF/$1/usr/lib/python3/dist-packages"
}

from_pypi() {
    pip install --quiet --no-deps --upgrade --target "$(modules "$1")" "${@:2}"
}

package() {
    mkdir -p "$SHELF/$1/DEBIAN"
    printf '%s\n' "Package: $1" 'Version: 99' 'Architecture: all' 'Maintainer: vulkar' "Depends: $2" \
        'Description: stand-in' >"$SHELF/$1/DEBIAN/control"
    dpkg-deb --build "$SHELF/$1" "$SHELF" >/dev/null
}

from_pypi python3-gpiozero gpiozero==2.0.1
package python3-gpiozero 'python3-colorzero, python3-pkg-resources'

touch "$(modules python3-lgpio)/lgpio.py"
package python3-lgpio python3

needs='python3-numpy, python3-pil, python3-prctl, python3-av, python3-piexif, python3-libarchive-c'
needs+=', python3-tqdm, python3-jsonschema, python3-typing-extensions'
from_pypi python3-picamera2 picamera2 simplejpeg videodev2
stub=$'import sys\nfrom unittest.mock import MagicMock\nsys.modules[__name__] = MagicMock()'
mkdir -p "$(modules python3-picamera2)/pidng"
for unused in kms pidng/{camdefs,core}; do # previews and raw files
    echo "$stub" >"$(modules python3-picamera2)/$unused.py"
done
if grep -q bookworm /etc/os-release; then
    echo "$stub" >"$(modules python3-picamera2)/libcamera.py" # Debian 12's is too old for picamera2
else
    needs+=', python3-libcamera, libcamera-ipa'
fi
package python3-picamera2 "$needs"

echo "deb [trusted=yes] file:$SHELF ./" >/etc/apt/sources.list.d/stand-ins.list
cd "$SHELF"
apt-ftparchive packages . >Packages
