#!/usr/bin/env bash
# usage: gallery.sh [NAME...]
# Runs the commands that docs/gallery.md shows under each picture, or under those named, and packs the NAME.png
# that they write into docs/gallery/NAME.jpg. Needs runcl and ffmpeg on PATH.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
page=$root/docs/gallery.md
most_bytes=80000

commands_of() {
    awk -v link="(gallery/$1.jpg)" '/^(!\[|#)/ { here = index($0, link) } here && /^    /' "$page"
}

# At the best quality that is small enough.
pack() {
    for coarseness in {2..31}; do
        ffmpeg -nostdin -v error -y -i "$1" -pix_fmt yuvj444p -q:v "$coarseness" -bitexact "$2"
        [ "$(wc -c <"$2")" -gt "$most_bytes" ] || break
    done
}

names=("$@")
[ $# -gt 0 ] || mapfile -t names < <(sed -n 's|^!\[.*(gallery/\(.*\)\.jpg)$|\1|p' "$page")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ln -s "$root/examples" examples
for name in "${names[@]}"; do
    commands=$(commands_of "$name")
    [ -n "$commands" ] || { echo "gallery.sh: $page has no picture named $name" >&2 && exit 2; }
    bash -ec "$commands"
    pack "$name.png" "$root/docs/gallery/$name.jpg"
done
