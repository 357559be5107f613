#!/bin/sh
# run, the screen and the CSV give the same figures, whatever tables are added.
. "$SOURCE/tests/support/tap.sh"

# Seeded random settings, a line each. SEED=N gives others.
random_settings() {
    awk -v state="${SEED:-1}" '
        function draw() { return (state = state * 48271 % 2147483647) / 2147483647 }
        function pick(list, items) { return items[1 + int(draw() * split(list, items, ","))] }
        BEGIN {
            split("single,tempering --levels 4,swapping --levels 3,swapping --swaps even-odd --levels 3", scheme, ",")
            for (i = 0; i < 8; i++) {
                if (i % 3 == 0) printf "--model mixture --sigma %.2f", 0.3 + 0.3 * draw()
                else printf "--model %s --n %d", i % 3 == 1 ? "potts" : "ising --beta 1.2", 8 + 20 * draw()
                printf " --scheme %s --walkers %s", scheme[1 + i % 4], pick("1,3,8,50")
                printf " --steps %d --seed %d\n", 5000 + 60000 * draw(), 1000 * draw()
            }
        }'
}

fields() { "$METASTAB" run "$@" | sed '/^#/d; /^$/,$d'; }

tables_change_nothing() {
    fields "$@" >plain && test -s plain && fields "$@" --histogram --threads 3 | cmp - plain &&
        fields "$@" --trajectory 777 --histogram | cmp - plain &&
        fields "$@" --until escape >plain && fields "$@" --escapes --trajectory 7 --histogram | cmp - plain
}

screen_agrees() {
    fields "$@" >run && "$METASTAB" render "$@" --panel diagnostics >screen &&
        "$METASTAB" render "$@" --panel diagnostics --format csv >csv || return 1
    grep -q " $(sed -n 's/^verdict *//p' run) " screen && awk -F, '
        FILENAME == "run" { split($0, words, " +"); run[words[1]] = words[2]; next }
        FILENAME == "csv" { gsub(/"/, "", $3); csv[$3] = $6; next }
        /effective samples/ { shown = $0; gsub(/[^0-9.e]|effective samples/, "", shown) }
        function same(a, b, slack) { print a, b; return a != "" && (a - b) ^ 2 <= (slack * a) ^ 2 }
        END {
            exit !(same(run["effective_samples"], csv["effective samples"], 1e-5) &&
                   same(run["r_hat"], csv["R-hat"], 1e-5) && same(run["switches"], csv["switches"], 0) &&
                   same(run["law_error"], csv["true error"], 1e-5) &&
                   same(run["acceptance"], csv["acceptance"], 1e-5) &&
                   same(run["effective_samples"], shown, 0.005 + 0.5 / run["effective_samples"]))
        }' run csv screen
}

random_settings >settings
while read -r line; do
    check "tables: $line" tables_change_nothing $line
    check "screen: $line" screen_agrees $line
done <settings

# With every step in the trajectory, the share can be counted by hand.
share_is_that_of_the_trajectory() {
    "$METASTAB" run "$@" --trajectory 1 | awk '
        $1 == "home_share" { stated = $2 }
        $1 + 0 > 0 && $NF ~ /TRUE|FALSE/ { home += $NF == "TRUE"; rows++ }
        END { print stated, home / rows; exit (stated - home / rows) ^ 2 > 1e-12 }'
}
check 'a short run counts every step' share_is_that_of_the_trajectory --n 9 --walkers 8 --steps 1000

walkers_stop_as_they_escape() {
    "$METASTAB" run --model valley --left 3 --walkers 50 --escapes --trajectory 1 --histogram | awk '
        $NF == "censored" { table = "escapes"; next }
        $NF == "share_stderr" { table = "histogram"; next }
        $NF == "home" { table = "trajectory"; next }
        !NF || !table { next }
        table == "escapes" { time[$1] = $2 }
        table == "histogram" { share[$1] = $2 }
        table == "trajectory" { rows[$2]++; outside += $NF != "TRUE"; visits[$3] += $1 > 0; all += $1 > 0 }
        END {
            for (walker in time) wrong += rows[walker] != time[walker]
            for (x in share) wrong += (share[x] - visits[x] / all) ^ 2 > 1e-4
            exit wrong || outside || !(50 in time)
        }'
}
check 'tables end at the escape' walkers_stop_as_they_escape

# The squared errors, each over its own stated variance, average 1.
bins_know_their_errors() {
    "$METASTAB" run --model ising --n 12 --beta 0.7 --histogram "$@" | awk '
        $1 + 0 == $1 && NF == 4 { sum += (($2 - $3) / $4) ^ 2; bins++ }
        END { print sum / bins; exit !(bins == 13 && sum / bins > 0.15 && sum / bins < 3) }'
}
check 'errors of the bins: one walker' bins_know_their_errors --steps 3e5
check 'errors of the bins: many' bins_know_their_errors --steps 1e5 --walkers 40
