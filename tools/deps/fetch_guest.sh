#!/usr/bin/env bash
# Unpacks a Linux kernel and BusyBox for `make test-emulated` into the folder that the argument
# names. Installing their packages would change how this machine boots.
set -euo pipefail

guest=$(realpath -m "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Debian's smallest kernel, or Ubuntu's.
kernel=$(apt-cache depends linux-image-cloud-amd64 linux-image-virtual |
    awk '/Depends: linux-image-[0-9]/ && !found++ { print $2 }')
apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$kernel" busybox-static
for package in *.deb; do
    dpkg --fsys-tarfile "$package" | tar x --exclude='*.ko*'
done
install -D -m 644 "$(find . -name 'vmlinuz*' -type f -print -quit)" "$guest/vmlinuz"
install "$(find . -path '*/bin/busybox' -type f -print -quit)" "$guest/busybox"
