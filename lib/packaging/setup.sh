#!/bin/sh
# usage: setup.sh GROUP...
# Installs what is missing of those groups of packages.txt. A word that names no group is ignored. A package
# that this system does not offer, such as oclgrind on Debian 13, is left out unless the build needs it.
set -eu
list=$(dirname "$0")/packages.txt

if ! command -v apt-get >/dev/null; then
    echo "setup: needs Debian or Ubuntu; elsewhere, install the equivalents of $list" >&2
    exit 1
fi

packages_of() {
    for group in "$@"; do awk -v group="$group" '$1 == group { $1 = ""; print }' "$list"; done
}

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# A name that other packages only mention has the candidate "(none)".
is_offered() {
    LC_ALL=C apt-cache policy "$1" | grep -q '^ *Candidate: [^(]'
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -q "$@"
    [ "$(id -u)" = 0 ] || set -- sudo "$@"
    "$@"
}

missing=
for package in $(packages_of "$@" | xargs -n1 | sort -u); do
    is_installed "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

# One unreachable source fails the update, though the packages may come from another.
apt_get update || true

set --
for package in $missing; do
    if is_offered "$package"; then
        set -- "$@" "$package"
    elif packages_of build | xargs -n1 | grep -qxF "$package"; then
        echo "setup: this system does not offer $package, which the build needs" >&2
        exit 1
    else
        echo "setup: this system does not offer $package; going on without it, and tests that need it are skipped" >&2
    fi
done
[ $# -gt 0 ] || exit 0

echo "setup: installing $*"
apt_get install -y --no-install-recommends "$@"
