#!/usr/bin/env bash
# Runs in the Debian root, for check_install.sh: what an owner does, and what must then be true.
set -euo pipefail

readonly LOG=/var/log/vulkar-check.log KEPT=/var/lib/vulkar/settings.yaml
readonly SETTINGS='{format: 1, language: fr}'

# expect WHAT COMMAND...
expect() {
    if "${@:2}" >"$LOG" 2>&1; then
        echo "ok: $1"
    else
        tail -40 "$LOG"
        if [[ -d /run/systemd/system ]]; then journalctl --boot --unit=vulkar --lines=40 --no-pager; fi
        echo "FAILED: $1"
        exit 1
    fi
}

# refused MESSAGE COMMAND...
refused() {
    local said
    said=$("${@:2}" 2>&1) && return 1
    echo "$said"
    grep -qiE -- "$1" <<<"$said"
}

soon() {
    for _ in {1..90}; do
        "$@" && return
        sleep 1
    done
    return 1
}

service() { systemctl show --value --property="$1" vulkar; }
restarted_since() { [[ $(service InvocationID) != "$1" && $(service ActiveState) == active ]]; }
installed_files() { find /opt /etc /usr/local /media -name '*vulkar*' -printf '%p %T@\n' | sort; }
data_is_kept() { [[ $(<$KEPT) == "$SETTINGS" ]]; }
from_apt() { /opt/vulkar/current/bin/python -Ic "import $1; assert $1.__file__.startswith('/usr/lib/')"; }
plays_a_game() { vulkar simulate --games 1 --seed 2 --json | grep '"finished": *1'; }
as_vulkar() { setpriv --reuid=vulkar --regid=vulkar --init-groups "$@"; }
in_sandbox() { nsenter --target "$(service MainPID)" --mount setpriv --reuid=vulkar --regid=vulkar --init-groups "$@"; }

fed_the_watchdog() {
    local before
    before=$(service WatchdogTimestampMonotonic)
    sleep 20
    (($(service WatchdogTimestampMonotonic) > before && $(service NRestarts) == 0))
}

stops_cleanly() {
    systemctl stop vulkar && [[ $(service Result) == success && $(service ExecMainStatus) == 0 ]]
}

# upgrade_broken_by FILE LINE
upgrade_broken_by() {
    local before
    before=$(readlink /opt/vulkar/current)
    rm -rf /tmp/broken && cp -R /clone /tmp/broken && echo "$2" >>"/tmp/broken/$1"
    refused 'previous install is still in place' /tmp/broken/systemd/install.sh &&
        [[ $(echo /opt/vulkar/venv-*) == "$before" && $(readlink /opt/vulkar/current) == "$before" ]] &&
        cmp /clone/systemd/vulkar.service /etc/systemd/system/vulkar.service &&
        systemctl is-active vulkar
}

before_boot() {
    local before package
    systemd/install.sh --uninstall >/dev/null
    rm -rf /var/lib/vulkar /etc/default/vulkar
    before=$(installed_files)
    expect "a dry run needs no root" setpriv --reuid=nobody systemd/install.sh --dry-run
    expect "it changes nothing" test "$(installed_files)" = "$before"
    expect "an install without root is refused" refused 'Run: sudo' setpriv --reuid=nobody systemd/install.sh
    expect "so is an unknown route" refused 'kmsdrm or cage' systemd/install.sh --display x11
    expect "the first install" systemd/install.sh
    for package in numpy PIL picamera2 gpiozero lgpio; do expect "$package is apt's" from_apt $package; done
    expect "the user has five groups more" test "$(id -Gn vulkar | xargs -n1 | sort | xargs)" = \
        'audio gpio input render video vulkar'
    expect "the installed app plays a simulated game" plays_a_game
    echo "$SETTINGS" | as_vulkar tee $KEPT >/dev/null
    # A container has no screen and no sound card.
    printf '%s\n' SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy >>/etc/default/vulkar
}

booted() {
    local started
    expect "the boot starts the app, which reports ready" soon systemctl is-active vulkar
    expect "it feeds the watchdog" fed_the_watchdog
    started=$(service InvocationID)
    kill -STOP "$(service MainPID)"
    expect "once frozen, it is restarted" soon restarted_since "$started"

    mkdir -p /media/vulkar/stick
    mount -t tmpfs -o uid=vulkar stick /media/vulkar/stick
    expect "a stick mounted later is writable in the sandbox" in_sandbox touch /media/vulkar/stick/report
    expect "the user vulkar may not reboot" refused 'denied|authentication' as_vulkar systemctl reboot
    started=$(service InvocationID)
    expect "vulkar doctor reports" grep -q '"check"' <<<"$(vulkar doctor --json)"
    expect "the game resumes after it" soon restarted_since "$started"
    expect "a stick mounted earlier is writable too" in_sandbox rm /media/vulkar/stick/report

    expect "an upgrade that cannot be imported is undone" upgrade_broken_by hardware/__init__.py 'import absent'
    expect "an upgrade whose service fails is undone" \
        upgrade_broken_by systemd/vulkar.service $'[Service]\nExecStartPre=/bin/false'
    expect "the app stops cleanly" stops_cleanly

    systemctl start vulkar
    printf '%s\n' SDL_AUDIODRIVER=dummy WLR_BACKENDS=headless WLR_RENDERER=pixman >/etc/default/vulkar
    expect "the second install, which changes the route to cage" systemd/install.sh --display cage
    expect "cage runs the app" grep -x cage "/proc/$(service MainPID)/comm"
    expect "it feeds the watchdog from there" fed_the_watchdog
    expect "it stops cleanly from there" stops_cleanly
    expect "saved data is untouched" data_is_kept
    expect "one venv is left" test "$(echo /opt/vulkar/venv-*)" = "$(readlink /opt/vulkar/current)"
    as_vulkar systemctl poweroff || true # it may end this script before it returns
}

after_boot() {
    expect "the uninstall" systemd/install.sh --uninstall
    expect "it leaves only the owner's variables" test "$(installed_files | cut -d' ' -f1)" = /etc/default/vulkar
    expect "and the saved data" data_is_kept
}

"$1"
