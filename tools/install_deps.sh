#!/usr/bin/env bash
# `make deps`: installs the packages on Debian and Ubuntu, and lists them elsewhere.
# The argument is the folder for the Python linters.
set -euo pipefail

venv=$1
requirements=tools/requirements.txt
packages=(
    gcc g++ libc6-dev binutils nasm pkg-config                      # the library
    libgtest-dev nettle-dev libgcrypt20-dev                         # tests
    python3 libssl-dev qemu-utils                                   # the example and its test
    libbenchmark-dev libcrypto++-dev                                # benchmarks, with Botan below
    clang-format clang-tidy shellcheck python3-venv ca-certificates # lint
)

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of:"
    echo "  ${packages[*]} libbotan-3-dev"
    echo "and, for 'make lint': python3 -m venv $venv && $venv/bin/pip install -r $requirements"
    exit 0
fi

installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@")
    if ((EUID == 0)); then
        "${command[@]}"
    elif command -v sudo >/dev/null; then
        sudo "${command[@]}"
    else
        echo "sudo is missing: run 'make deps' as root" >&2
        exit 1
    fi
}

missing=()
for package in "${packages[@]}"; do
    installed "$package" || missing+=("$package")
done
if ((${#missing[@]} > 0)) || ! { installed libbotan-3-dev || installed libbotan-2-dev; }; then
    apt_get update
    botan=$(apt-cache search --names-only '^libbotan-[23]-dev$' | cut -d' ' -f1 | sort | tail -1)
    apt_get install -y --no-install-recommends "${missing[@]}" ${botan:+"$botan"}
fi

if ! cmp -s "$requirements" "$venv/requirements.txt"; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$requirements"
    cp "$requirements" "$venv/requirements.txt"
fi
