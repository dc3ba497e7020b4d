#!/usr/bin/env bash
# Runs `make deps bench` and `make deps test` from the tarball, each in a new root that has only
# Debian's base and make. Any further arguments are NAME=VALUE, for their environment.
set -euo pipefail

release=$1 mirror=$2 tarball=$3 shared=$4 logs=$5
environment=("${@:6}")
most_megabytes=800

mkdir -p "$logs"
work=$(mktemp -d /var/tmp/moray-first-run.XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT
root=$work/root

fail() {
    tail -n 20 "$log" >&2
    echo "$release: $1. See $log" >&2
    exit 1
}

# Its mounts and processes end with it.
in_root() {
    unshare --mount --pid --kill-child --root="$root" --wd=/src/moray --mount-proc \
        env -i PATH=/usr/sbin:/usr/bin HOME=/root "${environment[@]}" "$@"
}

# As apt counts them.
installed_megabytes() {
    # shellcheck disable=SC2016 # the field is dpkg's
    in_root dpkg-query -W -f '${Installed-Size}\n' |
        awk '{ kibibytes += $1 } END { printf "%d", kibibytes * 1024 / 1e6 }'
}

log=$logs/$release-debootstrap.log
debootstrap --variant=minbase --include=make "$release" "$work/bare" "$mirror" &>"$log" ||
    fail "debootstrap failed"
mkdir -p "$work/bare/src/moray"
tar -xf "$tarball" -C "$work/bare/src/moray" --strip-components=1
[[ ! -d $shared ]] || cp -rL "$shared" "$work/bare/src/shared"

for goal in bench test; do
    log=$logs/$release-$goal.log
    rm -rf --one-file-system "$root"
    cp -a "$work/bare" "$root"
    before=$(installed_megabytes)
    in_root make deps $goal &>"$log" || fail "make deps $goal failed"
    megabytes=$(($(installed_megabytes) - before))

    ((megabytes <= most_megabytes)) || fail "make deps $goal installed $megabytes MB"
    [[ -z $(in_root dpkg --print-foreign-architectures) ]] || fail "it added an architecture"
    [[ ! -e $root/src/moray/.venv ]] || fail "it made a Python environment"
    ! grep ': warning: ' "$log" | grep -v '^update-alternatives' || fail "the build gave warnings"
    case $goal in
    bench) expected=(libgcrypt Botan Nettle Crypto++) ;;
    test) expected=('[  PASSED  ]' 'Skipped the 32-bit code') ;;
    esac
    for text in "${expected[@]}"; do
        sed -n '/^LINK /,$p' "$log" | grep -F "$text" >/dev/null || fail "it never said '$text'"
    done
    echo "$release: make deps $goal passed, and installed $megabytes MB"
done
