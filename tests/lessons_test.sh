#!/bin/sh
# Every built-in lesson keeps its claims for one seed, and its captions fit.
. "$SOURCE/tests/tap.sh"

keeps_its_claims() {
    "$METASTAB" lessons --check "$1" >report
    status=$?
    cat report
    test $status = 0 && grep -q '^ok ' report
}

# Each scene, from its heading to the next, has a claim.
claims_in_every_scene() {
    awk '/^## / { if (scene && !claims) { print scene; bare = 1 } scene = $0; claims = 0 }
         /^expect / { claims++ }
         END { exit bare || !claims }' "$1"
}

for file in "$SOURCE"/lessons/*.md; do
    lesson=$(basename "$file" .md)
    check "$lesson keeps its claims" keeps_its_claims "$lesson"
    check "$lesson has a claim in every scene" claims_in_every_scene "$file"
done

# The layout drops a panel that does not fit, and these pages are the tightest.
shows() {
    "$METASTAB" render "$1" --scene "$2" --steps 0 --size 80x24 | grep "$3"
}

check "the time warp fits under its histogram" shows stages 3.5 'Mixture time warp'
check "a scoreboard fits under three landscapes" shows dampening 2.1 'scoreboard'
