#!/bin/sh
# metastab exact, as a user types it.
. "$SOURCE/tests/support/tap.sh"

prints() {
    pattern=$1
    shift
    "$METASTAB" "$@" >out 2>&1
    cat out
    grep -q -e "$pattern" out
}

refuses() {
    cause=$1
    shift
    "$METASTAB" exact "$@" 2>err
    test $? = 2 && grep -e "$cause" err
}

omits_the_rest() {
    prints '^gap ' exact --n 30 --only gap && ! grep escape_time out
}

# Once round a one-way ring of 2,000 states, with a stay of 2 steps at each but the last.
reads_a_file() {
    awk 'BEGIN { for (i = 1; i <= 2000; i++) printf "%d->%d:0.5, %d->%d:0.5\r\n", i, i, i, i % 2000 + 1 }' >ring.txt
    prints '^escape_time  *3998$' exact --matrix ring.txt --home 1..1999 --only escape_time &&
        refuses ring.txt --matrix ring.txt -o ring.txt &&
        yes 0 | head -c 1100000 >large.txt && refuses "1 MB; list the entries" --matrix large.txt
}

check "a target is read from a file" reads_a_file
check "a typed target outweighs another model's setting" prints '^states  *8$' exact --edges 'barbell(4)' --step 2
check "a mixing time is a whole number" prints '"mixing_time": 153,' exact --n 30 --format json
check "the states are counted" prints '^states  *91$' exact --n 30 --restrict sorted
check "--only leaves the rest out" omits_the_rest
check "--at takes a formula" prints '^distance  *0.596314' exact --model valley --left 80 --right 120 --at '10^25'
check "a sweep over --at" prints ',100,496,0.33908' sweep exact --n 30 --only distance --over at=100,1000 --format csv
check "a gap out of reach is null" prints '"gap": null' exact --n 100000 --only gap --format json
check "and the barrier stands in" prints '^asymptotic_barrier  *112.9' exact --n 100000 --only gap
check "a logarithm stands in past a double" prints '^log_gap  *-3468.51' exact --model valley --left 5000 --right 6000
check "an unknown field" refuses "did you mean 'gap'" --only gapp
check "a distance without a step" refuses "needs a step" --only distance
check "a step that is not whole" refuses "whole number" --at 2.5
check "a negative step" refuses "whole number" --at -1
# A double sum on a grid of 0.001 gives 3.7446e-19 for the third well, and 7.6e-6 for the others.
several="--model mixture --means -1,0,2 --sigma 0.1"
check "the least conductance of a well" prints '^least_conductance  *3.744' exact $several --only least_conductance
check "the ratio takes it" prints '^log_ratio  *0.990' exact $several --only log_ratio
