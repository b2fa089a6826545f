#!/bin/sh
# Draws docs/images/lighting-peers.webp: the three pictures of the contest in lighting, at 2 px a texel, each over an
# enlarged part of itself. It needs ImageMagick.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

cargo run --quiet --release -- lighting --only emberlight-2,lit-2,firefly-2 --rounds 1 --frames 1 --pictures "$scratch" >/dev/null
column() {
    convert -background '#181818' -fill white -font DejaVu-Sans -pointsize 20 -gravity center -size 640x36 label:"$2" \
        \( "$scratch/$1.png" -resize 50% \) \
        \( "$scratch/$1.png" +gravity -crop 320x180+790+190 +repage -scale 200% -splice 0x4 \) \
        -append -bordercolor '#181818' -border 2x0 "$scratch/column-$1.png"
}
column emberlight-2 'emberlight, High'
column lit-2 'bevy_lit 0.11, scale 0.5'
column firefly-2 'bevy_firefly 0.19, scale 0.5'
convert "$scratch/column-emberlight-2.png" "$scratch/column-lit-2.png" "$scratch/column-firefly-2.png" +append \
    -quality 80 ../../docs/images/lighting-peers.webp
