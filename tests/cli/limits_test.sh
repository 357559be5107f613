#!/bin/sh
# Input past a limit is refused before any work is done, input at one gives finite numbers, and
# output that cannot go is reported.
. "$SOURCE/tests/support/tap.sh"

# A sanitizer reserves terabytes of address space, so there only the time is capped.
memory_kb=300000
(ulimit -v $memory_kb && "$METASTAB" --version) >/dev/null 2>&1 || memory_kb=$(ulimit -v)

# ends_with STATUS CAUSE ARGUMENT...
ends_with() {
    expected=$1 cause=$2
    shift 2
    (ulimit -t 3 && ulimit -v "$memory_kb" && exec "$METASTAB" "$@") >out 2>err </dev/null
    status=$?
    echo "$* ended with $status: $(cat err)"
    test $status = "$expected" && test ! -s out && test "$(wc -l <err)" -eq 1 &&
        sed 's/\([0-9]\),\([0-9]\)/\1\2/g' err | grep -Eq -- "$cause"
}

# On the command line of each command, and in a file.
refused_everywhere() {
    cause=$1
    shift
    for command in run exact render ''; do
        ends_with 2 "$cause" $command "$@" || return 1
    done
    printf '%s = %s\n' "$@" | sed 's/^--//' >settings.txt
    ends_with 2 "settings.txt:[0-9].*($cause)" render settings.txt
}

repeat() { awk -v text="$1" -v times="$2" 'BEGIN { while (times-- > 0) printf "%s", text }'; }

check 'spins' refused_everywhere '100000|1e5' --n 100001
check 'absurdly many spins' refused_everywhere '100000|1e5' --n 1e300
check 'colours' refused_everywhere 12 --q 13
check 'levels' refused_everywhere 256 --scheme tempering --levels 257
check 'typed levels' refused_everywhere 256 --scheme tempering --ladder "$(seq -s '/300 ' 300)/300"
check 'walkers' refused_everywhere '1000000|1e6' --walkers 1000001
check 'components' refused_everywhere 16 --model mixture --means "$(seq -s ' ' 17)"
check 'memory' refused_everywhere '2 GB' --q 12 --scheme swapping --levels 256 --walkers 1e6

printf 'copy\ncopy\ncopy\ncopy\n' >five.txt
check 'chains' ends_with 2 'five.txt:4.*(4|four) chains' render five.txt
printf 'scheme = swapping\nlevels = 64\nwalkers = 1e6\ncopy\ncopy\ncopy\n' >race.txt
check 'memory of a race' ends_with 2 '2 GB' render race.txt
repeat 'word ' 220000 >large.md
check 'a large file' ends_with 2 '1 MB' render large.md
check 'an endless file' ends_with 2 '1 MB|ordinary file' render /dev/zero
check 'a deep formula' ends_with 2 beta run --beta "$(repeat '(' 50000)"
check 'a huge picture' ends_with 2 size render --size 100000x100000

stays_finite() {
    printf '%s\nwalkers = 8\npanels %s\n' "$2" \
        "$1 landscape order survival diagnostics theory conditions spectrum warp scoreboard" >edge.txt
    "$METASTAB" render edge.txt --steps 500 --size 300x100 >out && grep -q diagnostics out &&
        ! grep -Eiw 'nan|inf' out
}

while read -r panel settings; do
    check "finite at $settings" stays_finite "$panel" "$settings"
done <<'END'
simplex n = 1
simplex n = 2; q = 12
simplex n = 30; beta = 100; field = 10 -10 0
simplex n = 20; start = ordered; scheme = tempering; dampening = entropy; levels = 2
ladder n = 20; beta = 0; restrict = sorted; scheme = tempering; ladder = tuned
trace n = 30; beta = 100; scheme = swapping
spins model = ising; n = 51; field = 10; beta = 100; move = swendsen-wang
histogram model = valley; base = 1
histogram model = valley; base = 1000; left = 200; right = 200
histogram model = mixture; means = 0 1e-9
histogram model = mixture; sigma = 1e6
histogram model = mixture; weights = 1e-12 1e12
histogram model = mixture; beta = 100; move = hmc; step = 1000
END

check 'a missing folder' ends_with 1 'folder does not exist' render --steps 1e15 -o nowhere/a.txt

# A limit on the size of files fails part-way through, as a full disk does.
a_full_disk_keeps_the_old_file() {
    mkdir disk && echo old >disk/kept.txt &&
        ! (ulimit -f 1 && "$METASTAB" render --steps 10 -o disk/kept.txt 2>err) &&
        grep 'cannot write.*too large' err && test "$(ls -A disk)" = kept.txt &&
        test "$(cat disk/kept.txt)" = old
}
check 'a full disk' a_full_disk_keeps_the_old_file

a_closed_pipe_is_silent() {
    { "$METASTAB" "$@" 2>err; echo $? >status; } | true
    cat err
    test "$(kill -l "$(cat status)")" = PIPE && test ! -s err
}
check 'a closed pipe' a_closed_pipe_is_silent run --steps 50000 --trajectory 1 --format csv

# The picture is too large for the pipe, so the program waits while its peak memory is read. The
# walkers take 280 MB, which is more than undo keeps.
peak_kb() {
    "$METASTAB" render --scheme swapping --levels 256 --walkers "$1" --size 1000x500 --panel spins \
        --keys "$2" --steps 0 >picture &
    exec 3<picture
    head -c 1 <&3 >/dev/null
    awk '$1 == "VmHWM:" { print $2 }' "/proc/$!/status"
    cat <&3 >/dev/null
}
a_change_makes_no_second_copy() {
    mkfifo picture && before=$(peak_kb 45000 run:0) && after=$(peak_kb 45000 'run:0 b') &&
        echo "$before $after" && test "$after" -lt $((before * 5 / 4))
}
if [ -r /proc/self/status ] && [ "$memory_kb" = 300000 ]; then
    check 'memory of a change' a_change_makes_no_second_copy
fi
