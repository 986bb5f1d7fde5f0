#!/usr/bin/env bash
# Installs, upgrades or removes vulkar on 64-bit Raspberry Pi OS. See docs/installing.md.
set -euo pipefail
umask 022

SOURCE=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
readonly SOURCE
readonly PREFIX=/opt/vulkar DATA=/var/lib/vulkar CACHE=/var/cache/vulkar STICKS=/media/vulkar
readonly CURRENT=$PREFIX/current VARIABLES=/etc/default/vulkar
readonly UNIT=/etc/systemd/system/vulkar.service
readonly CAGE=$UNIT.d/cage.conf
readonly WRAPPER=/usr/local/bin/vulkar
readonly HOTSPOT=/usr/local/libexec/vulkar-hotspot HOTSPOT_UNIT=/etc/systemd/system/vulkar-hotspot.service
readonly POLKIT_RULE=/etc/polkit-1/rules.d/50-vulkar.rules UDEV_RULE=/etc/udev/rules.d/99-vulkar.rules
readonly SYSTEM_FILES=("$UNIT" "$CAGE" "$WRAPPER" "$HOTSPOT" "$HOTSPOT_UNIT" "$POLKIT_RULE" "$UDEV_RULE")
readonly DEVICE_GROUPS=(video render input audio gpio)
readonly PI_PACKAGES=(python3-picamera2 python3-gpiozero python3-lgpio)
readonly PACKAGES=(
    python3-venv python3-packaging python3-numpy python3-pil
    libegl1 libgl1 libgles2 libgl1-mesa-dri libgbm1 libmtdev1
    alsa-utils espeak-ng dbus polkitd udev dnsmasq-base
)
readonly VOICE_PACKAGE=libttspico-utils  # in Debian's non-free component, which Raspberry Pi OS enables
readonly CAGE_PACKAGES=(cage xwayland seatd libxcursor1 libxext6 libxfixes3 libxi6 libxrandr2 libxss1)

display='' dry_run=false action=install_vulkar
release='' scratch='' previous='' switched=false was_running=false doing=starting

usage() {
    cat <<END
Usage: sudo systemd/install.sh [--display kmsdrm|cage] [--dry-run] [--uninstall]

Installs vulkar from this folder so that the Pi boots into it. Run it again to upgrade.

  --display ROUTE  kmsdrm draws straight on the screen; cage is the fallback.
                   Default: the route already installed, or else kmsdrm.
  --dry-run        Print the commands and change nothing. Needs no sudo.
  --uninstall      Remove vulkar. Saved data stays in $DATA.
END
}

fail() {
    echo "Error: $1" >&2
    exit "${2:-1}"
}

step() {
    doing=$1
    echo "== ${1^}"
}

# Every change to the system goes through here.
run() {
    if $dry_run; then echo "   $*"; else "$@"; fi
}

systemd_is_running() {
    [[ -d /run/systemd/system ]]
}

vulkar_is_a_login() {
    (($(id -u vulkar 2>/dev/null || echo 0) >= 1000))
}

read_options() {
    while (($#)); do
        case $1 in
        --display=*) set -- --display "${1#*=}" "${@:2}" && continue ;;
        --display)
            [[ ${2:-} == kmsdrm || ${2:-} == cage ]] || fail "--display takes kmsdrm or cage." 2
            display=$2
            shift
            ;;
        --dry-run) dry_run=true ;;
        --uninstall) action=uninstall_vulkar ;;
        -h | --help) usage && exit ;;
        *) fail "unknown option $1. Try --help." 2 ;;
        esac
        shift
    done
    if [[ -z $display ]]; then
        if [[ -e $CAGE ]]; then display=cage; else display=kmsdrm; fi
    fi
}

check_system() {
    local wanted="vulkar needs 64-bit Raspberry Pi OS, Trixie or Bookworm"
    grep -qsE '^VERSION_CODENAME="?(trixie|bookworm)' /etc/os-release || fail "$wanted."
    [[ $(dpkg --print-architecture) == *64 ]] || fail "$wanted. This system is 32-bit."
    [[ -f $SOURCE/pyproject.toml ]] || fail "run this script where it lies, in the whole vulkar folder."
    # Otherwise the owner would lose sudo with their other groups, and the game would run as them.
    if vulkar_is_a_login; then
        fail "vulkar is the name of a login here, and the service needs it. Rename that login, or write the card anew."
    fi
    (($(df --output=avail --block-size=1M /opt | tail -1) >= 1500)) || fail "vulkar needs 1.5 GB of free space."
}

install_packages() {
    step "installing the system's packages"
    local packages=("${PI_PACKAGES[@]}" "${PACKAGES[@]}")
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet -o DPkg::Lock::Timeout=120)
    if [[ $display == cage ]]; then packages+=("${CAGE_PACKAGES[@]}"); fi
    run "${apt[@]}" update
    if ! $dry_run && ! apt-cache show python3-picamera2 &>/dev/null; then
        fail "apt does not offer python3-picamera2. Is this Raspberry Pi OS, and is it online?"
    fi
    if $dry_run || apt-cache show $VOICE_PACKAGE &>/dev/null; then
        packages+=("$VOICE_PACKAGE")
    else
        echo "Warning: apt does not offer $VOICE_PACKAGE, so the voice will be hard to understand." >&2
        echo "Add non-free to apt's sources, and install again." >&2
    fi
    # Upgrading the camera's packages under a working install is left to the owner's `apt upgrade`.
    run "${apt[@]}" install --yes --no-install-recommends --no-upgrade --no-remove "${packages[@]}"
}

add_user() {
    step "adding the user vulkar"
    local group groups=()
    for group in "${DEVICE_GROUPS[@]}"; do
        if getent group "$group" >/dev/null; then
            groups+=("$group")
        else
            echo "Warning: this system has no group $group, so vulkar will lack those devices." >&2
        fi
    done
    if ! id vulkar &>/dev/null; then
        run useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin vulkar
    fi
    run usermod --groups "$(IFS=, && echo "${groups[*]}")" vulkar
    run install -d -o vulkar -g vulkar "$DATA" "$CACHE"
}

write_pins() {
    "$release/bin/python" -I "$SOURCE/systemd/system_packages.py" pins >"$1"
}

as_vulkar() {
    setpriv --reuid=vulkar --regid=vulkar --init-groups env --chdir="$scratch/trial" \
        HOME="$scratch/trial" VULKAR_HOME="$scratch/trial" "$@"
}

# A venv cannot be moved, so each install has its own, and a link names the one in use.
build_release() {
    step "installing the app (a few minutes)"
    release=$PREFIX/venv-$(date +%Y%m%d-%H%M%S)-$$
    run /usr/bin/python3 -I -m venv --system-site-packages "$release"
    # From a copy, or pip would leave root's build files in that folder.
    run mkdir "$scratch/source"
    run cp -R "$SOURCE"/{pyproject.toml,README.md,calibration,companion,hardware} "$scratch/source"
    run chmod -R a+rX "$scratch/source"
    run write_pins "$scratch/pins.txt"
    local extras=''
    if [[ -n $(find "$DATA/voices" -name '*.onnx' 2>/dev/null) ]]; then extras='[piper]'; fi
    run "$release/bin/python" -I -m pip install --disable-pip-version-check --only-binary :all: \
        --constraint "$scratch/pins.txt" "$scratch/source$extras"
}

try_release() {
    step "trying the new install"
    run "$release/bin/python" -I "$SOURCE/systemd/system_packages.py" check
    run install -d -o vulkar -g vulkar "$scratch/trial"
    run as_vulkar KIVY_NO_ARGS=1 KIVY_LOG_MODE=PYTHON "$release/bin/python" -I -c \
        'import av, cv2, gpiozero, kivy, lgpio, picamera2, pillow_heif, scipy.optimize'
    run as_vulkar "$release/bin/vulkar" simulate --games 1 --seed 1 --json
}

point_to() {
    ln -sfn "$1" "$CURRENT.new"
    mv -T "$CURRENT.new" "$CURRENT"
}

reload_system() {
    systemd_is_running || return 0
    run systemctl daemon-reload
    if [[ -S /run/udev/control ]]; then run udevadm control --reload; fi
}

keep_old_files() {
    local file
    mkdir "$scratch/old"
    for file in "${SYSTEM_FILES[@]}"; do
        if [[ -e $file ]]; then cp -p "$file" "$scratch/old"; fi
    done
}

switch_over() {
    step "setting up the service, with the $display display route"
    local files=$SOURCE/systemd
    if systemd_is_running && systemctl --quiet is-active vulkar; then was_running=true; fi
    run keep_old_files
    run sync  # the venv must be on the card before anything names it
    switched=true
    run install -D -m 644 "$files/vulkar.service" "$UNIT"
    if [[ $display == cage ]]; then run install -D -m 644 "$files/cage.conf" "$CAGE"; else run rm -f "$CAGE"; fi
    run install -D -m 755 "$files/vulkar.sh" "$WRAPPER"
    run install -D -m 755 "$files/hotspot.sh" "$HOTSPOT"
    run install -D -m 644 "$files/vulkar-hotspot.service" "$HOTSPOT_UNIT"
    run install -D -m 644 "$files/polkit.rules" "$POLKIT_RULE"
    run install -D -m 644 "$files/usb-stick.rules" "$UDEV_RULE"
    if [[ ! -e $VARIABLES ]]; then run install -D -m 644 "$files/environment" "$VARIABLES"; fi
    run install -d "$STICKS"
    run point_to "$release"
    run systemctl --quiet enable vulkar
    reload_system
}

restart_and_watch() {
    local started
    if systemctl restart vulkar; then
        started=$(systemctl show --value --property=InvocationID vulkar)
        sleep 5
        if systemctl --quiet is-active vulkar; then
            [[ $(systemctl show --value --property=InvocationID vulkar) != "$started" ]] || return 0
        fi
    fi
    journalctl --unit=vulkar --lines=20 --no-pager >&2
    return 1
}

switch_back() {
    local file
    if [[ -z $previous ]]; then systemctl --quiet disable vulkar; fi
    for file in "${SYSTEM_FILES[@]}"; do
        if [[ -e $scratch/old/${file##*/} ]]; then cp -p "$scratch/old/${file##*/}" "$file"; else rm -f "$file"; fi
    done
    if [[ -n $previous ]]; then point_to "$previous"; else rm -f "$CURRENT"; fi
    reload_system
    if $was_running; then systemctl restart vulkar; fi
}

undo_failed_install() {
    set +e
    trap '' HUP INT TERM PIPE
    if $switched; then switch_back; fi
    rm -rf "$scratch" ${release:+"$release"}
    echo "The install stopped while $doing: the reason is above." >&2
    if [[ -n $previous ]]; then echo "The previous install is still in place, with your saved data." >&2; fi
    exit 1
}

install_vulkar() {
    check_system
    previous=$(readlink "$CURRENT" || true)
    if $dry_run; then
        scratch=/tmp/SCRATCH
    else
        scratch=$(mktemp -d)
        chmod 755 "$scratch"
        trap undo_failed_install EXIT
        trap 'exit 1' HUP INT TERM
    fi
    install_packages
    add_user
    build_release
    try_release
    switch_over
    # A first start waits for the reboot: it would close the desktop or the console that this script runs in.
    if $was_running; then
        step "restarting the game"
        run restart_and_watch
    fi
    trap - EXIT

    step "tidying up"
    local venv
    for venv in "$PREFIX"/venv-*; do
        if [[ -d $venv && $venv != "$release" ]]; then run rm -rf "$venv"; fi
    done
    run rm -rf "$scratch"
    run sync
    if $dry_run; then return; fi
    if $was_running; then
        echo "vulkar is upgraded and running."
    else
        echo "vulkar is installed. To start it: sudo reboot"
    fi
}

uninstall_vulkar() {
    step "removing vulkar"
    local stick
    if [[ -e $UNIT ]]; then
        if systemd_is_running; then run systemctl stop vulkar; fi
        run systemctl --quiet disable vulkar
    fi
    if [[ -e $HOTSPOT_UNIT ]] && systemd_is_running; then run systemctl stop vulkar-hotspot; fi
    for stick in "$STICKS"/*; do
        if mountpoint -q "$stick"; then run umount --lazy "$stick"; fi
    done
    run rm -f "${SYSTEM_FILES[@]}"
    run rm -rf "$PREFIX" "$CACHE" "$DATA-hotspot"
    for stick in "$STICKS"/* "$STICKS" "$UNIT.d"; do
        if [[ -d $stick ]]; then run rmdir --ignore-fail-on-non-empty "$stick"; fi
    done
    reload_system
    # The user stays, so that the saved data keeps its owner, but loses its devices.
    if id vulkar &>/dev/null && ! vulkar_is_a_login; then run usermod --groups '' vulkar; fi
    if $dry_run; then return; fi
    echo "vulkar is removed. Reboot to get the console or the desktop back."
    echo "Kept: $DATA, the user vulkar who owns it, $VARIABLES, and apt's packages."
}

read_options "$@"
if $dry_run; then
    echo "Dry run: nothing is changed."
else
    ((EUID == 0)) || fail "this needs root. Run: sudo $0 $*"
    exec 9>/run/vulkar-install.lock
    flock --nonblock 9 || fail "another install is under way."
fi
$action
