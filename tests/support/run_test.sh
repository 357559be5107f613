#!/bin/sh
# Runs a test for `make check`. If it fails, however it ends, this prints the command that repeats
# it. A test may narrow that by writing assignments such as ROUND=17 to the file $REPLAY.
REPLAY=$(mktemp)
export REPLAY
trap 'rm -f "$REPLAY"' EXIT
"$@"
status=$?
name=${1#"$srcdir"/}
test $status = 0 ||
    echo "> repeat it with:" make -C "'$PWD'" check "TESTS=${name#./}" ${SEED:+"SEED=$SEED"} $(cat "$REPLAY")
exit $status
