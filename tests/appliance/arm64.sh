#!/usr/bin/env bash
# Runs in the Debian root. Resolves, without installing, what the installer would fetch on a 64-bit Pi of the
# same release. It cannot speak for the other release: pip reads markers for the Python that it runs on.
set -euo pipefail

readonly STATE=/var/cache/arm64
readonly APT=(
    -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$STATE" -o "Dir::Cache=$STATE"
    -o "Dir::State::status=$STATE/status" -o Dir::Etc::SourceParts=/dev/null
)

# Debian has none of the Pi's own three packages.
read -ra packages < <(systemd/install.sh --dry-run --display cage |
    sed -nE 's/ python3-(picamera2|gpiozero|lgpio)//g; s/.* --no-remove //p')
mkdir -p $STATE/lists/partial
touch $STATE/status
apt-get "${APT[@]}" -qq update
apt-get "${APT[@]}" --simulate --no-install-recommends install "${packages[@]}" >$STATE/plan
echo "ok: apt has the ${#packages[@]} other packages for arm64"

sed -nE 's/^Inst python3-(numpy|pil) \(([0-9]+:)?([0-9.]+).*/\1==\3/p' $STATE/plan |
    sed s/^pil=/pillow=/ >$STATE/pins
glibc=$(getconf GNU_LIBC_VERSION)
platforms=(--platform manylinux2014_aarch64)
for minor in $(seq 17 "${glibc##*.}"); do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
pip install --dry-run --ignore-installed --target /tmp/unused --only-binary :all: "${platforms[@]}" \
    --constraint $STATE/pins . >$STATE/wheels
echo "ok: aarch64 wheels on $(python3 --version): $(sed -n 's/^Would install //p' $STATE/wheels)"
