#!/bin/sh
# Figures from the real program, with the host's fonts.
. "$SOURCE/tests/support/tap.sh"

draw() { "$METASTAB" render --n 30 --steps 1000 --size 60x17 "$@"; }

comes_out_the_same() {
    draw -o "first.$1" && draw --threads 3 -o "second.$1" && cmp "first.$1" "second.$1"
}

refusal=$(draw -o probe.svg 2>&1)
for format in png svg pdf; do
    case $refusal in
    *'need Cairo'*) check "$format # SKIP built without Cairo" true ;;
    *) check "two runs give the same $format" comes_out_the_same $format ;;
    esac
done
