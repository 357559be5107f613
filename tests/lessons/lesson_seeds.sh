#!/bin/sh
# Counts the seeds, out of 20, for which each claim holds. Fails if one holds for fewer than 19.
# usage: lesson_seeds.sh METASTAB LESSON...
set -u
metastab=$1
shift
seeds=20 status=0
for lesson; do
    seed=0
    while [ $((seed += 1)) -le $seeds ]; do
        "$metastab" lessons --check "$lesson" --seed $seed 2>&1
    done | awk -v lesson="$lesson" -v seeds=$seeds '
        $1 == "ok" { held[$2]++ }
        $1 == "FAIL" { held[$2] += 0; print }
        $1 == "scenes" { finished++ }
        $1 == "metastab:" && !/check found/ { print }
        END {
            least = finished + 0
            for (claim in held) {
                claims++
                if (held[claim] < least) least = held[claim]
            }
            printf "%s: %d claims, each held for at least %d of %d seeds\n", lesson, claims, least, seeds
            exit least < seeds - 1 || finished < seeds
        }' || status=1
done
exit $status
