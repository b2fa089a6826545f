#!/bin/sh
# Draws the pictures of the README and the gallery. It needs ImageMagick.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

example() { name=$1 && shift && cargo run --quiet --example "$name" -- "$@"; }
emberlight() { cargo run --quiet --bin emberlight -- "$@"; }

example explosion --size 640x360 --output "$scratch/explosion.gif"
convert "$scratch/explosion.gif" -delete 0-4 -quality 85 images/explosion.webp
example portal --output images/portal.png
example cave --output images/cave.png

mkdir -p gallery
emberlight presets > "$scratch/list"
while read -r name _; do
    emberlight presets "$name" > "$scratch/$name.toml"
    emberlight render "$scratch/$name.toml" --size 512x288 --output "gallery/$name.png"
done < "$scratch/list"
