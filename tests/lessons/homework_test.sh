#!/bin/sh
# Every command on the homework sheets runs as it is printed.
. "$SOURCE/tests/support/tap.sh"

runs_as_printed() {
    sed -n '/^```sh$/,/^```$/p' "$1" | grep -v '^```' >commands &&
        PATH=$(dirname "$METASTAB"):$PATH sh -ex commands
}

for sheet in "$SOURCE"/lessons/homework/*.md; do
    check "$(basename "$sheet" .md) runs as printed" runs_as_printed "$sheet"
done
