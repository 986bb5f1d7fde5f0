# shellcheck shell=bash
# What both checks share: a Debian root that stands in for Raspberry Pi OS. It is kept, so a rerun is quick.

REPOSITORY=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
ROOTS=${ROOTS:-${TMPDIR:-/tmp}/vulkar-roots}
# shellcheck disable=SC2016  # apt's own placeholder
MIRROR=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -1)}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

((EUID == 0)) || fail "this check needs root"
for tool in debootstrap systemd-nspawn; do
    command -v "$tool" >/dev/null || fail "run: apt-get install debootstrap systemd-container"
done

# make_root SUITE NAME: sets $root, with a copy of the working tree in /clone and this machine's way to PyPI.
make_root() {
    root=$ROOTS/$2
    mkdir -p "$ROOTS"
    [[ -O $ROOTS ]] || fail "$ROOTS belongs to another user"
    if [[ ! -e $root/bootstrapped ]]; then
        debootstrap --variant=minbase --components=main,non-free "$1" "$root" ${MIRROR:+"$MIRROR"}
        touch "$root/bootstrapped"
    fi
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
    apt-config dump | grep -iE '^Acquire::https?::Proxy' >"$root/etc/apt/apt.conf.d/proxy" || true
    cp "${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/host-certificates.crt"
    local index
    index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}
    printf '%s\n' '[global]' 'cert = /etc/host-certificates.crt' 'timeout = 180' 'progress-bar = off' \
        'root-user-action = ignore' ${index:+"index-url = $index"} ${https_proxy:+"proxy = $https_proxy"} \
        >"$root/etc/pip.conf"

    rm -rf "$root/clone"
    mkdir "$root/clone"
    git -C "$REPOSITORY" ls-files -z --cached --others --exclude-standard |
        tar -C "$REPOSITORY" --null --files-from=- --ignore-failed-read -c | tar -C "$root/clone" -x
}

# Becomes systemd-nspawn, so call it in a subshell.
container() {
    local own_scope=() group
    if [[ ! -d /run/systemd/system ]]; then
        # No systemd here to give the container a control group of its own.
        group=$(findmnt --types cgroup2 --first-only -no TARGET)$(sed -n 's/^0:://p' /proc/self/cgroup)
        group+=/vulkar-${root##*/}
        mkdir -p "$group"
        find "$group" -mindepth 1 -depth -type d -delete
        rmdir "$group" && mkdir "$group"
        echo "$BASHPID" >"$group/cgroup.procs"
        own_scope=(--keep-unit)
    fi
    SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 exec systemd-nspawn --quiet --directory="$root" --register=no \
        "${own_scope[@]}" --link-journal=no --resolv-conf=copy-host --timezone=off "$@"
}

in_root() {
    (container --console=pipe --as-pid2 --chdir=/clone --setenv=DEBIAN_FRONTEND=noninteractive \
        --setenv=LANG=C.UTF-8 "$@" </dev/null)
}
