#!/usr/bin/env bash
# Installed as /usr/local/libexec/vulkar-hotspot, and run by vulkar-hotspot.service: start or stop.
set -euo pipefail

readonly CONNECTION=vulkar-hotspot PASSWORD=${STATE_DIRECTORY:?}/password
readonly RADIO_WAIT_S=15 RADIO_STAYS_OFF=75  # the game knows this exit status, which nmcli never gives

stop() {
    nmcli connection delete id "$CONNECTION" &>/dev/null || true
}

# It is kept, so that phones come back by themselves. No two of its letters look alike.
make_password() {
    (umask 027 && head -c 512 /dev/urandom | LC_ALL=C tr -dc 'a-hjkmnp-z2-9' | cut -c 1-12 >"$PASSWORD.new")
    chgrp vulkar "$PASSWORD.new"
    mv "$PASSWORD.new" "$PASSWORD"
}

# Switching the radio on returns at once, seconds before the device can be used.
wait_for_the_radio() {
    local devices
    for _ in $(seq $((2 * RADIO_WAIT_S))); do
        devices=$(LC_ALL=C nmcli --terse --fields TYPE,STATE device status)
        if grep -qE '^wifi:(disconnected|connect)' <<<"$devices"; then return; fi
        sleep 0.5
    done
    echo "No Wi-Fi device is ready: $devices" >&2
    exit $RADIO_STAYS_OFF
}

start() {
    [[ -s $PASSWORD ]] || make_password
    stop
    nmcli radio wifi on
    wait_for_the_radio
    # Not saved, so that a Pi always boots onto the home's Wi-Fi. The Pi's chip cannot be an access point with PMF.
    nmcli connection add save no type wifi con-name "$CONNECTION" autoconnect no ssid vulkar \
        wifi.mode ap wifi.band bg ipv4.method shared ipv4.addresses 10.86.0.1/24 ipv6.method disabled \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        wifi-sec.pmf disable wifi-sec.psk "$(cat "$PASSWORD")"
    nmcli --wait 30 connection up id "$CONNECTION"
}

case ${1:-} in
start | stop) "$1" ;;
*) echo "Usage: $0 start|stop" >&2 && exit 2 ;;
esac
