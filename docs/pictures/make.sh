#!/bin/sh
# Makes the README's pictures, in the folder that holds this script.
# Debian packages: xvfb xauth xterm xdotool imagemagick fonts-dejavu-core
# usage: xvfb-run make.sh METASTAB
set -eu
metastab=$1
cd "$(dirname "$0")"
scratch=$(mktemp -d)
terminal=
trap 'kill $terminal 2>/dev/null || true; rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME="$scratch" XDG_STATE_HOME="$scratch" LC_ALL=C.UTF-8

# open_terminal COLSxROWS POINTS [ARGUMENT...]
open_terminal() {
    size=$1 points=$2
    shift 2
    xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs "$points" -geometry "$size+0+0" -bg black \
        -e env COLORTERM=truecolor "$metastab" "$@" &
    terminal=$!
    window=$(xdotool search --sync --onlyvisible --class xterm)
    xdotool mousemove 20 20
}

close_terminal() {
    xdotool key q
    wait $terminal
    terminal=
}

# Stopped, so that no frame is caught half drawn.
photograph() {
    kill -STOP $terminal
    import -window "$window" "$1"
    kill -CONT $terminal
}

shrink() { convert "$1" -strip +dither -colors 255 "PNG8:$2"; }

open_terminal 132x38 12
sleep 14
photograph "$scratch/opening.png"
close_terminal
shrink "$scratch/opening.png" opening.png

"$metastab" render race.txt --steps 1e8 --size 140x38 -o "$scratch/race.png"
convert "$scratch/race.png" -resize 1400x "$scratch/race.png"
shrink "$scratch/race.png" race.png

# A stuck mixture chain, until one key turns on tempering.
open_terminal 88x26 11 --model mixture --sigma 0.15 --walkers 200 --speed 1000
sleep 1
for frame in $(seq 10 59); do
    test "$frame" != 22 || xdotool key a
    photograph "$scratch/frame$frame.ppm"
    sleep 0.05
done
close_terminal
convert -delay 14 "$scratch"/frame*.ppm +dither -remap "$scratch/frame59.ppm" -layers optimize freed.gif
