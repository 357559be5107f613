#!/bin/sh
# Photographs xterm, with sixel, for the README. The pictures go beside this script.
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
    xterm -ti vt340 -tn xterm-256color -fa 'DejaVu Sans Mono' -fs "$points" -geometry "$size+0+0" -bg black \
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

open_terminal 100x30 15
sleep 1
xdotool key f
sleep 5
photograph "$scratch/opening.png"
close_terminal
shrink "$scratch/opening.png" opening.png

open_terminal 120x32 14 race.txt
sleep 10
photograph "$scratch/race.png"
close_terminal
shrink "$scratch/race.png" race.png

# In cells, until one key frees the walkers.
open_terminal 80x24 13 --glyphs blocks
sleep 1
for frame in $(seq 10 49); do
    test "$frame" != 22 || xdotool key f
    photograph "$scratch/frame$frame.ppm"
    sleep 0.1
done
close_terminal
convert -delay 18 "$scratch"/frame*.ppm +dither -remap "$scratch/frame49.ppm" -layers optimize freed.gif
