#!/usr/bin/env bash
# Installed as /usr/local/bin/vulkar: runs a command as the service's user, on the service's files.
set -euo pipefail

readonly APP=/opt/vulkar/current/bin/vulkar
export VULKAR_HOME=/var/lib/vulkar

case "${*: -1}" in --help | --version) exec "$APP" "$@" ;; esac
if ((EUID != 0)); then
    echo "The game's files belong to the user vulkar. Run: sudo vulkar $*" >&2
    exit 1
fi

as_vulkar() {
    setpriv --reuid=vulkar --regid=vulkar --init-groups --no-new-privs "$@"
}

export HOME=$VULKAR_HOME USER=vulkar LOGNAME=vulkar XDG_CACHE_HOME=/var/cache/vulkar
# A window opens on the Pi's own screen, even from an SSH session that forwards X.
unset XDG_RUNTIME_DIR DISPLAY WAYLAND_DISPLAY
export SDL_AUDIODRIVER=alsa
if [[ -f /etc/default/vulkar ]]; then
    set -a
    # shellcheck source=/dev/null
    source /etc/default/vulkar
    set +a
fi
# Home folders are closed to other users.
as_vulkar test -x "$PWD" || cd "$VULKAR_HOME"

# These need the camera, the pins or the whole processor, which the service is using.
case "${1:-}" in
doctor | bench | play | calibrate)
    if [[ $(systemctl is-active vulkar 2>/dev/null) == activ* ]]; then
        echo "The game is paused, and resumes after this command." >&2
        trap 'systemctl start --no-block vulkar' EXIT
        systemctl stop vulkar
    fi
    ;;
esac
as_vulkar "$APP" "$@"
