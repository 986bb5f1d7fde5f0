#!/usr/bin/env bash
# Has systemd check the service on both display routes, and the hotspot. Part of `make lint`.
set -euo pipefail
cd "$(dirname "$0")/../../systemd"
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

# systemd-analyze wants every program to exist, and these do only once vulkar is installed.
readonly ANY_PROGRAM='s#=(/opt/vulkar/current/bin/vulkar|/usr/bin/cage|/usr/local/libexec/vulkar-hotspot) #=/bin/true #'

verify() {
    local complaints
    # Some faults, such as a bad value, are printed but do not change the exit status.
    if ! complaints=$(systemd-analyze verify --recursive-errors=no "$copy"/*.service 2>&1) ||
        [[ $complaints == *vulkar* ]]; then
        echo "$complaints" >&2
        exit 1
    fi
}

for unit in *.service; do sed -E "$ANY_PROGRAM" "$unit" >"$copy/$unit"; done
verify
mkdir "$copy/vulkar.service.d"
sed -E "$ANY_PROGRAM" cage.conf >"$copy/vulkar.service.d/cage.conf"
verify
