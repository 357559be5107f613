# Sourced by the shell tests. `check NAME COMMAND...` is one test, run in a scratch folder.
set -u
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; echo "1..$tests"' EXIT
cd "$scratch" || exit 1
export HOME="$scratch" XDG_CONFIG_HOME="$scratch/config" XDG_STATE_HOME="$scratch/state"
tests=0

check() {
    name=$1
    shift
    tests=$((tests + 1))
    if ("$@") >tap.out 2>&1; then
        echo "ok $tests - $name"
    else
        echo "not ok $tests - $name"
        sed 's/^/# /' tap.out
    fi
}
