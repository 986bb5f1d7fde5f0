#!/usr/bin/env bash
# Runs the real installer in a Debian root, boots that root as a container, and tries the service there.
# Usage: sudo tests/appliance/check_install.sh [trixie|bookworm]
set -euo pipefail
# shellcheck source=tests/appliance/root.sh
source "$(dirname "$0")/root.sh"

suite=${1:-trixie}
make_root "$suite" "install-$suite"
in_root tests/appliance/stand_ins.sh
in_root tests/appliance/scenes.sh before_boot

container --boot --console=read-only </dev/null >"$root.console.log" 2>&1 &
nspawn=$!
trap 'kill "$nspawn" 2>/dev/null && wait' EXIT
for _ in {1..60}; do
    sleep 1
    init=$(pgrep --parent "$nspawn" --exact systemd) && [[ -S /proc/$init/root/run/systemd/private ]] && break
done
[[ $init ]] || fail "the root does not boot: see $root.console.log"
nsenter --target "$init" --all env -i --chdir=/clone LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin \
    HOME=/root tests/appliance/scenes.sh booted </dev/null
timeout 60 tail --pid="$nspawn" -f /dev/null || fail "the user vulkar cannot power off"
trap - EXIT
echo "ok: the user vulkar powers off"

in_root tests/appliance/scenes.sh after_boot
in_root tests/appliance/arm64.sh
echo "All passed on $suite."
