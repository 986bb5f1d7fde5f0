#!/usr/bin/env bash
# Has systemd check the service on both display routes. Part of `make lint`.
set -euo pipefail
cd "$(dirname "$0")/../../systemd"
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

# systemd-analyze wants every program to exist, and these two do only once vulkar is installed.
readonly ANY_PROGRAM='s#^ExecStart=(/opt/vulkar/current/bin/vulkar|/usr/bin/cage) #ExecStart=/bin/true #'

verify() {
    local complaints
    # Some faults, such as a bad value, are printed but do not change the exit status.
    if ! complaints=$(systemd-analyze verify --recursive-errors=no "$copy/vulkar.service" 2>&1) ||
        [[ $complaints == *vulkar* ]]; then
        echo "$complaints" >&2
        exit 1
    fi
}

sed -E "$ANY_PROGRAM" vulkar.service >"$copy/vulkar.service"
verify
mkdir "$copy/vulkar.service.d"
sed -E "$ANY_PROGRAM" cage.conf >"$copy/vulkar.service.d/cage.conf"
verify
