# Sourced by the shell tests. `check NAME COMMAND...` is one test, run in a scratch folder.
set -u
tests=0 failed=0
scratch=$(mktemp -d)
trap 'status=$?; rm -rf "$scratch"; echo "1..$tests"; exit $((status | failed))' EXIT
cd "$scratch" || exit 1
export HOME="$scratch" XDG_CONFIG_HOME="$scratch/config" XDG_STATE_HOME="$scratch/state"

check() {
    name=$1
    shift
    tests=$((tests + 1))
    if ("$@") >tap.out 2>&1; then
        echo "ok $tests - $name"
    else
        failed=1
        echo "not ok $tests - $name"
        sed 's/^/# /' tap.out
    fi
}

# Waits on the condition and not on the clock, so a loaded machine only makes it slower.
wait_until() {
    give_up=$(($(date +%s) + ${PATIENCE:-60}))
    until "$@"; do
        test "$(date +%s)" -lt "$give_up" || { echo "never: $*" && return 1; }
        sleep 0.03
    done
}
