#!/bin/sh
# Draws the pictures of the README and the manual. It needs ImageMagick and the `webp` tools.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

example() { name=$1 && shift && cargo run --quiet --example "$name" -- "$@"; }
emberlight() { cargo run --quiet --bin emberlight -- "$@"; }
# A scene, as a small animation. Each frame is a key frame, as the others leave blocks in a fading glow.
animate() {
    emberlight render "$1" --size 384x216 --fps 20 --output "$scratch/scene.gif"
    gif2webp -quiet -lossy -q 65 -m 6 -kmax 1 "$scratch/scene.gif" -o "$2"
}

examples() {
    example explosion --size 640x360 --output "$scratch/explosion.gif"
    convert "$scratch/explosion.gif" -delete 0-4 -quality 85 images/explosion.webp
    example cave --output images/cave.png
    # A GIF has too few colours for it.
    for ticks in $(seq 240 4 428); do
        example portal --ticks "$ticks" --output "$scratch/portal-$ticks.png"
    done
    img2webp -kmax 1 -lossy -q 60 -m 6 -d 67 "$scratch"/portal-*.png -o images/portal.webp
    for ticks in $(seq 150 4 350); do
        example platformer --ticks "$ticks" --size 768x432 --output "$scratch/platformer-$ticks.png"
    done
    img2webp -lossy -q 70 -m 6 -d 67 "$scratch"/platformer-*.png -o images/platformer.webp
}

# It builds Bevy, so it is drawn only when it is named.
dungeon() {
    cargo run --quiet --manifest-path ../crates/bevy/Cargo.toml --example dungeon -- --output "$scratch/dungeon.png"
    convert "$scratch/dungeon.png" -quality 88 images/dungeon.webp
}

# So is this, which builds the editor.
editor() {
    SCREENSHOTS=$scratch cargo test --quiet --release --manifest-path ../crates/editor/Cargo.toml --test suite manual
    # The status line is cut off, as its times are those of a test's clock.
    convert "$scratch/manual.png" -gravity south -chop 0x32 -quality 90 images/editor.webp
}

gallery() {
    emberlight presets > "$scratch/list"
    while read -r name _; do
        emberlight presets "$name" > "gallery/$name.toml"
        animate "gallery/$name.toml" "gallery/$name.webp"
    done < "$scratch/list"
}

tutorial() {
    sed -n '/^```toml/,/^```$/{/^```/!p}' tutorial.md > "$scratch/strike.toml"
    animate "$scratch/strike.toml" images/tutorial.webp
}

exports() {
    emberlight presets campfire > "$scratch/campfire.toml"
    emberlight render "$scratch/campfire.toml" --transparent --loop --ticks 48 --sheet 8x1 --trim --feather 12 \
        --output "$scratch/campfire.png"
    # Two frames over each of four backgrounds.
    size=$(identify -format %wx%h "$scratch/campfire.png")
    convert xc:black 'xc:#3a6ea5' 'xc:#808080' xc:white +append -sample "$size!" "$scratch/campfire.png" -composite \
        -quality 90 images/sheet.webp

    sed -n '/^```toml/,/^```$/{/^```/!p}' export.md > "$scratch/pixels.toml"
    emberlight render "$scratch/pixels.toml" --loop --size 480x270 --output "$scratch/pixels.gif"
    gif2webp -quiet -m 6 "$scratch/pixels.gif" -o images/pixels.webp
}

# With no argument, these four.
for part in ${*:-examples gallery tutorial exports}; do
    "$part"
done
