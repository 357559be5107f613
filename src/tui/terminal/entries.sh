#!/bin/sh
# Prints entries.terminfo as C strings that ncurses takes from $TERMINFO.
set -eu
compiled=$(mktemp -d)
trap 'rm -r "$compiled"' EXIT
tic -x -o "$compiled" "$(dirname "$0")/entries.terminfo"
echo '/* Made from entries.terminfo by `make entries`, so that a build needs no tic. */'
for depth in 256 direct; do
    echo "static const char entry_${depth}[] ="
    infocmp -x -0 -q -Q2 -A "$compiled" "metastab-$depth" | tr -d '\t\n' | fold -w 92 |
        sed 's/.*/    "&"/; $s/$/;/'
    echo
done
