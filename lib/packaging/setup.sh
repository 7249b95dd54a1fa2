#!/bin/sh
# usage: setup.sh GROUP...
# Installs what is missing of those groups of packages.txt. A word that names no group is ignored.
set -eu
list=$(dirname "$0")/packages.txt

if ! command -v apt-get >/dev/null; then
    echo "setup: needs Debian or Ubuntu; elsewhere, install the equivalents of $list" >&2
    exit 1
fi

wanted=$(for group in "$@"; do awk -v group="$group" '$1 == group { $1 = ""; print }' "$list"; done)
set --
for package in $wanted; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -q "$@"
    [ "$(id -u)" = 0 ] || set -- sudo "$@"
    "$@"
}

echo "setup: installing $*"
# One unreachable source fails the update, though the packages may come from another.
apt_get update || true
apt_get install -y --no-install-recommends "$@"
